import pytest

from dashboard.exports.citation import GUIDELINES, citation, footnote, source_line
from dashboard.exports.document.clipboard import table_html, table_text
from dashboard.exports.document.tables import shortlist_table
from dashboard.exports.notices import Notices, NoticesError, read_notices
from tests.builders import ask, curve, results_of
from tests.exports.reopen import R1, R1_ID

OURS = Notices()


def note(*curves, **query):
    answer = ask(results_of(*curves), status="all", **query)
    return " ".join(footnote(answer, answer.selection.shown))


def test_a_citation_gives_the_reading_and_everything_that_a_quotation_needs(published):
    answer = ask(published, **R1)
    text = citation(answer, answer.first)
    assert text.startswith("Google · 72× GB300 on DeepSeek-R1 carries 82,686 tokens/s, measured at 512 concurrent")
    for fact in (
        *("400 ms at P95", "MLPerf® Endpoints v1.0", "Standardized division", "scenario", R1_ID, "GB300-NVL72"),
        *("Retrieved 2026-12-25 from https://", "not checked against the official site", "model-transcribed"),
        *(OURS.trademark, GUIDELINES),
    ):
        assert fact in text
    assert "unverified" not in text and "differ" not in text


def test_a_curve_that_misses_is_cited_without_a_figure(published):
    answer = ask(published, model="deepseek-r1", max_ttft=1)
    assert "has no measured point that meets the requirement" in citation(answer, answer.first)


def test_differences_are_named_and_each_standing_gets_its_notice():
    text = note(
        curve("A", (50, 1000), accelerators=48, accelerators_used=32),
        curve("B", (50, 1000), status="provisional", availability="Preview"),
        curve("C", (50, 1000), status="unverified", division="Serviced"),
    )
    for fact in (
        *("accelerator count (8, 48)", "review status (provisional, unverified, verified)", "32 of 48"),
        *("availability (Available, Preview)", "MLPerf Endpoints Preview", "MLPerf Endpoints Serviced"),
        *(OURS.unverified, OURS.mixed, OURS.provisional, OURS.preview),
    ):
        assert fact in text


def test_derived_figures_state_their_basis():
    one = curve("A", (50, 1000), power_kw=10, power_estimated=True)
    assert "Derived" not in note(one)
    assert OURS.derived in note(one, rank_by="accelerator") and "own prices" in note(one, rank_by="dollar")
    assert "interpolated (not official)" in note(one, estimate=True)
    assert "not measured" in note(one, rank_by="kw") and "MLC Estimated Power: A" in note(one, rank_by="kw")


def test_another_tools_run_is_never_cited_as_mlperf():
    assert "MLPerf®" not in note(curve("A", (50, 1000), source_kind="other", status="unverified"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notices_file_replaces_only_the_notices_that_it_has(tmp_path, monkeypatch, encoding):
    path = tmp_path / "notices.txt"
    path.write_bytes("format_version: 1\r\nMark®\r\ntext.\r\n\r\n[Verified]\r\nChecked.\r\n".encode(encoding))
    assert read_notices(path) == Notices(trademark="Mark® text.", verified="Checked.")
    monkeypatch.setenv("ENDPOINTS_NOTICES", str(path))
    text = note(curve("A", (50, 1000)))
    assert "Checked. Mark® text." in text and OURS.trademark not in text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[legal]\nx", r"\[legal\] is not a notice"),
        (" ", "no notice"),
        ("format_version: 2\nx", "2 is newer"),
        ("x" * 9000, "at most"),
    ],
    ids=["heading", "empty", "newer", "large"],
)
def test_a_bad_notices_file_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "notices.txt").write_text(content)
    with pytest.raises(NoticesError, match=f"^notices.txt: .*{cause}"):
        read_notices(tmp_path / "notices.txt")


def test_a_copied_table_keeps_names_as_text():
    answer = ask(results_of(curve("=<b>x</b>", (50, 1000))))
    table = shortlist_table(answer, answer.readings)
    assert "=&lt;b&gt;x&lt;/b&gt;" in table_html(table) and "<b>" not in table_html(table, ["<b>"])
    assert table_text(table).splitlines()[1].split("\t")[:3] == ["1", "'=<b>x</b> · 8× Unicorn", "at least 1,000"]


def test_the_short_source_line_says_when_figures_were_transcribed(published):
    real = ask(published, model="kimi-k3").selection.shown
    assert source_line(real) == ("Source: MLPerf® Endpoints v1.0, retrieved 2026-12-25, transcribed by an AI model.")
    read = ask(results_of(curve("A", (10, 10), source_kind="mlperf", obtained="read from the files"))).selection.shown
    assert source_line(read) == "Source: MLPerf® Endpoints v1.0."
