import pytest

from tests.exports.reopen import R1_ID, csv_records, text_of

R1 = ("--model", "deepseek-r1", "--max-ttft", "400", "--min-interactivity", "20")


def test_a_pdf_is_the_report_unless_a_chart_is_named(run, tmp_path):
    assert run("export", *R1, "-o", tmp_path / "new" / "a.PDF").stdout == ""
    run("export", *R1, "-o", tmp_path / "b.pdf", "--chart", "ttft")
    report, chart = (text_of((tmp_path / name).read_bytes(), "pdf") for name in ("new/a.PDF", "b.pdf"))
    assert "Clauses" in report and "Clauses" not in chart and "400 ms limit" in chart and R1_ID in chart


def test_own_curves_are_exported_as_unverified(run, tree, tmp_path):
    assert run("export", tree, "--no-published", "-o", tmp_path / "a.csv").exit_code == 0
    (row,) = csv_records((tmp_path / "a.csv").read_bytes())
    assert row["Curve ID"].startswith("own-") and row["Review status"] == "unverified"


def test_notices_replace_our_wording(run, tmp_path):
    (tmp_path / "notices.txt").write_text("Prescribed words.")
    run("export", *R1, "-o", tmp_path / "a.svg", "--notices", tmp_path / "notices.txt")
    text = (tmp_path / "a.svg").read_text()
    assert "Prescribed words." in text and "is a trademark" not in text


def test_a_font_warning_goes_to_standard_error(run, tmp_path):
    result = run("export", *R1, "-o", tmp_path / "a.svg", "--title", "\U0003fffd")
    assert result.exit_code == 0 and "Warning: No installed font has" in result.stderr


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("a.txt", (), "a.txt: the name must end in .png"),
        ("a.docx", ("--chart", "ttft"), "with --chart, the name must end in .png, .svg or .pdf"),
        ("a.png", ("--chart", "pie"), "--chart: “pie” must be frontier"),
        ("a.pdf", ("--notices", "absent.txt"), "absent.txt: No such file"),
    ],
)
def test_a_wrong_call_writes_nothing(run, tmp_path, name, flags, cause):
    result = run("export", "-o", tmp_path / name, *flags)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, []) and cause in result.stderr


def test_a_file_that_cannot_be_written_is_named(run, tmp_path):
    (tmp_path / "file").touch()
    result = run("export", "-o", tmp_path / "file" / "a.csv")
    assert result.exit_code == 1 and "a.csv: cannot be written" in result.stderr
