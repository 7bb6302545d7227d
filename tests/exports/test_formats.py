import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from dashboard.analysis.curves import Results
from dashboard.charts.paper import fonts
from dashboard.exports.formats import export_formats
from dashboard.readers.fictional import fictional_points
from dashboard.results.own import as_own
from dashboard.results.table import to_table
from tests.builders import curve, results_of
from tests.exports.reopen import R1, R1_ID, WITH_TEXT, exported, pdftotext, text_of

AWKWARD = ("=1+1", "<b>x</b>", "$x_1$", "#set page", "<r>&</r>", "Exämple 昇龍")
UNASSIGNED = "\U0003fffd"


@pytest.mark.parametrize("kind", ["chart.svg", "chart.pdf", "report.pdf", "report.docx"])
def test_each_format_gives_the_published_reading_and_its_source(published, kind):
    file = exported(published, kind, **R1)
    text = text_of(file.content, kind)
    for fact in ("82,686 tokens/s", "512 concurrent requests", "400 ms at P95", R1_ID, "2026-12-25", "transcribed"):
        assert fact in text
    assert "MLPerf® Endpoints v1.0" in text and "verified, available" in text.lower()
    assert file.warnings == []


@pytest.mark.parametrize("kind", WITH_TEXT)
def test_names_stay_literal_text(kind):
    results = results_of(*(curve(name, (50, 1000), curve_id=f"c{index}") for index, name in enumerate(AWKWARD)))
    file = exported(results, kind, title="=1+1 $x_1$ 昇龍 <b>")
    text = text_of(file.content, kind)
    # Where no font has the two Chinese characters, there must be a warning in their place.
    for name in AWKWARD[:-1] if file.warnings else AWKWARD:
        assert f"{name} · 8× Unicorn".replace(" ", "") in text.replace(" ", "")
    assert all("U+6607" in warning for warning in file.warnings)
    assert file.name.startswith("=1+1 $x_1$ 昇龍 _b_")


@pytest.mark.parametrize("kind", export_formats())
def test_a_character_that_no_font_has_gets_a_warning_wherever_we_draw_it(kind):
    warnings = exported(results_of(curve(f"Acme {UNASSIGNED}", (50, 1000))), kind).warnings
    assert ["U+3FFFD" in warning for warning in warnings] == ([] if kind.endswith(("xlsx", "csv")) else [True])


def test_a_server_with_no_fonts_of_its_own_still_fits_the_first_page(published, monkeypatch):
    bundled = {name: path for name, path in fonts._installed().items() if path.startswith(str(fonts.BUNDLED_FONTS))}
    monkeypatch.setattr(
        fonts, "_installed", lambda: bundled | {"DejaVu Sans": str(fonts.BUNDLED_FONTS / "DejaVuSans.ttf")}
    )
    file = exported(published, "report.pdf", max_ttft=400, paper="letter", title="Exämple 昇龍")
    assert "Needs 628 ms" in pdftotext(file.content, "-l", "1")
    assert b"DejaVuSans" in file.content and "U+6607" in file.warnings[0]


@pytest.fixture(scope="module")
def demo():
    return Results(to_table(fictional_points(9)))


@pytest.mark.parametrize("kind", WITH_TEXT)
def test_fictional_curves_are_called_fictional_and_never_cited_as_mlperf_results(demo, kind):
    file = exported(demo, kind)
    # The clauses still ask suppliers for a real result.
    text = text_of(file.content, kind).replace("shall provide an MLPerf® Endpoints result", "")
    assert "Fictional demonstration data" in text and "MLPerf® Endpoints" not in text
    assert file.name.startswith("Fictional")


@pytest.mark.parametrize("kind", WITH_TEXT)
def test_runs_of_other_tools_are_left_out_unless_asked_for(kind):
    own = as_own(curve("Homemade", (50, 9000), source_kind="other"))
    results = results_of(curve("Acme", (50, 1000))).with_own(to_table(own))
    without, included = (exported(results, kind, include_other=asked) for asked in (False, True))
    assert "Homemade" not in text_of(without.content, kind)
    assert without.warnings == ["Left out: 1 own curve not from an MLPerf run."]
    text = text_of(included.content, kind)
    assert text.index("Acme") < text.index("Homemade") and "not an MLPerf run" in text


@pytest.mark.parametrize("kind", export_formats())
def test_a_view_with_every_curve_filtered_out_still_exports(published, kind):
    content = exported(published, kind, **R1, status="unverified").content
    if kind == "chart.png":
        assert Image.open(io.BytesIO(content)).width == 2100
    elif kind == "report.csv":
        assert content.count(b"\n") == 1
    else:
        assert "hidden by your filters" in text_of(content, kind)


def test_a_slide_is_16_by_9_and_a_page_has_300_dots_per_inch(published):
    page, slide = (
        Image.open(io.BytesIO(exported(published, "chart.png", **R1, size=size).content)) for size in ("page", "slide")
    )
    assert round(page.info["dpi"][0]) == 300 and slide.size == (3200, 1800)
    assert page.getpixel((2, 2)) == (255, 255, 255, 255)


def test_exports_at_once_do_not_disturb_each_other(published):
    def make(task):
        model, kind = task
        content = exported(published, kind, model=model).content
        return content if kind == "chart.png" else text_of(content, kind)

    tasks = [(model, kind) for kind in ("chart.png", "report.pdf") for model in ("deepseek-r1", "gpt-oss-120b")]
    with ThreadPoolExecutor(len(tasks)) as pool:
        assert list(pool.map(make, tasks)) == list(map(make, tasks))


def test_the_libraries_that_write_files_are_not_imported_until_needed():
    script = """
import sys
import dashboard.cli.export
from dashboard.wsgi import server
loaded = lambda: sorted({"matplotlib", "typst", "docx", "xlsxwriter"} & set(sys.modules))
for path in ("/", "/export/report.csv", "/export/report.xlsx"):
    print(server.test_client().get(path).status_code, loaded())
"""
    lines = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert lines.splitlines() == ["200 []", "200 []", "200 ['xlsxwriter']"]
