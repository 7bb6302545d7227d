"""The manual's purchase, and awkward ones, as a memo and as a deck."""

import io
import zipfile

import pytest

from dashboard.analysis.plan.review import Review
from dashboard.exports.citation import GUIDELINES
from dashboard.exports.notices import Notices
from dashboard.exports.purchase_formats import export_purchase
from dashboard.results.point import FICTIONAL_BASIS
from tests.builders import curve, results_of
from tests.exports.reopen import pdftotext, slide_text, slides, text_of, word, workbook
from tests.plans import API, BATCH, BUY, CHAT, ON_DEMAND, QWEN, QWEN_QUOTES, RESERVED, purchase_of

FILES = ("memo.pdf", "memo.docx", "deck.pptx")
WORKED = ([CHAT, BATCH], [RESERVED], [API])


def written(results, name, *tables, **settings):
    return export_purchase(Review(purchase_of(*tables, **settings), results), name, Notices()).content


def opening(content, name):
    if name == "deck.pptx":
        return slide_text(slides(content)[0])
    if name == "memo.pdf":
        return " ".join(pdftotext(content, "-raw", "-l", "1").split())
    return text_of(content, name).partition("What to order")[0]


def charts(content):
    return [shape.chart for slide in slides(content) for shape in slide.shapes if shape.has_chart]


@pytest.mark.parametrize("name", FILES)
def test_it_opens_with_the_cost_against_the_budget_and_goes_on_to_the_api(published, name):
    content = written(published, name, *WORKED, budget="3M", share=True)
    first, text = opening(content, name), text_of(content, name)
    for part in ("$2.52M a year, 84% of your budget", "shared by Chat and Batch", "Runner-up. None"):
        assert part in first
    assert "$5,045,760" in (slide_text(slides(content)[1]) if name == "deck.pptx" else first)
    for part in ("$876,000", "$1.20 per million", "5.76 billion", "Risks", "1.0.0.gpt-oss-120b", "Confidential"):
        assert part in text
    assert "supplier shall" not in text and text.count("% of your budget") == 1


@pytest.mark.parametrize("name", FILES)
def test_the_opening_follows_sharing_quotes_and_rivals(published, name):
    def first(*tables):
        return opening(written(published, name, *tables, budget="3M"), name)

    assert "$5.05M a year, 168% of your budget" in first(*WORKED)
    assert "$1,892,160 a year" in first([CHAT], [RESERVED, ON_DEMAND])
    quotes = [{"curve_id": key, "price": one.price, "per": "system-hour"} for key, one in QWEN_QUOTES.items()]
    assert f"4× Rubin for Application 1, at ${(2 * 60 - 3 * 36) * 8760:,} a year more" in first([QWEN], quotes)
    assert "no fleet has a price" in first([CHAT])


@pytest.mark.parametrize("name", FILES)
def test_applications_that_each_add_nothing_are_also_priced_together_on_the_api(published, name):
    rows = [BATCH, BATCH | {"name": "Day batch", "hours": "08-20"}, QWEN]
    text = text_of(written(published, name, rows, [RESERVED], [API], share=True), name)
    assert text.count("together would cost $1,752,000 a year, less than their shared fleet's $2,522,880") == 1
    assert "would save nothing" not in text and "cheaper than an API" not in text


@pytest.mark.parametrize("name", FILES)
def test_the_opening_has_the_sum_due_up_front_and_the_losing_quote(published, name):
    first = opening(written(published, name, [CHAT], [RESERVED, BUY]), name)
    assert "$11,000,000 is due up front" in first and "$322,880 a year more" in first and "None" not in first


def test_the_decks_charts_and_tables_are_native_and_hold_the_figures(published):
    content = written(published, "deck.pptx", *WORKED, budget="3M", share=True)
    assert not [part for part in zipfile.ZipFile(io.BytesIO(content)).namelist() if "/media/" in part]
    tables = [shape.table for slide in slides(content) for shape in slide.shapes if shape.has_table]
    assert [cell.text for cell in tables[0].rows[1].cells] == ["Google · 72× GB300", "1", "72", "–", "$2,522,880"]
    budget, costs, _, batch = charts(content)
    assert budget.series[0].values == (2_522_880, 3_000_000, 5_045_760)
    assert sum(costs.series[0].values) == pytest.approx(2_522_880)
    # Edit Data must find each series where the chart says that it is.
    for chart in (budget, batch):
        sheet = workbook(chart.part.chart_workbook.xlsx_part.blob).active
        for reference in chart.part._element.xpath("//c:numRef"):
            cells = sheet[reference[0].text.partition("!")[2].replace("$", "")]
            drawn = [float(value.text) for value in reference.iterfind(".//{*}v")]
            assert [cell.value for (cell,) in cells] == pytest.approx(drawn)
    assert list(sheet.values)[-1] == pytest.approx((5.76, 2.52288))


@pytest.mark.parametrize("name", FILES)
def test_faulty_rows_and_unserved_applications_are_named_first(published, name):
    rows = [CHAT, BATCH | {"name": "Broken", "users": "many"}, CHAT | {"name": "Voice", "max_ttft": 1}]
    content = written(published, name, rows, [RESERVED, ON_DEMAND | {"price": "ask"}], budget="3M")
    first = opening(content, name)
    assert "the application “Broken” and the quote “On demand”" in first and "Not served. Voice" in first
    assert "of your budget" not in first.partition("Recommendation")[0]
    assert "“many” is not a number" in text_of(content, name)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("rows", [[], [CHAT | {"max_ttft": 1}], [CHAT | {"model": "unheard-of"}]])
def test_a_purchase_with_nothing_to_order_is_still_a_document(published, name, rows):
    text = text_of(written(published, name, rows, [RESERVED], [API]), name)
    assert "trademark" in text and "What to order" not in text


def test_the_command_names_a_faulty_row_of_a_table_in_the_deck(run, tmp_path):
    (tmp_path / "apps.csv").write_text("name,model,users\nGood,deepseek-r1,50\nBroken,deepseek-r1,many\n")
    run("plan", tmp_path / "apps.csv", "-o", tmp_path / "deck.pptx")
    first = opening((tmp_path / "deck.pptx").read_bytes(), "deck.pptx")
    assert "Left out as faulty: the application “Broken”" in first and "without the entries to correct" in first


def test_fifty_applications_stay_on_the_slides_and_share_their_risks(published):
    rows = [QWEN | {"name": f"Team {number} " + "long " * (number % 20)} for number in range(50)]
    content = written(published, "deck.pptx", rows)
    text = text_of(content, "deck.pptx")
    assert all(f"Team {number} " in text for number in range(50)) and text.count("ask for a point at a higher") == 1
    assert max((shape.top + shape.height) / 12_700 for slide in slides(content) for shape in slide.shapes) < 540


def test_users_text_is_no_link_and_no_formula():
    results = results_of(curve("https://example.com/x", (50, 100), curve_id="one", status_basis=FICTIONAL_BASIS))
    rows = [{"name": name, "model": "fable", "users": 2} for name in ("=1+1", "https://example.com/y")]
    review = Review(purchase_of(rows, [{"curve_id": "one", "price": 1, "per": "system-hour"}]), results)
    memo, deck = (export_purchase(review, name, Notices()) for name in ("memo.docx", "deck.pptx"))
    assert deck.name.startswith("Confidential - Fictional - ") and "Fictional" in opening(deck.content, "deck.pptx")
    assert "https://example.com/x" in text_of(memo.content, "docx")
    assert [one.target_ref for one in word(memo.content).part.rels.values() if one.is_external] == [GUIDELINES]
    assert not [one for slide in slides(deck.content) for one in slide.part.rels.values() if one.is_external]
    sheet = workbook(charts(deck.content)[-1].part.chart_workbook.xlsx_part.blob).active
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"][1:]] == [
        (row["name"], "s", None) for row in rows
    ]


def test_an_application_without_an_api_price_is_not_said_to_save_nothing(published):
    rows = [CHAT, BATCH, QWEN]
    text = text_of(written(published, "memo.docx", rows, [RESERVED], [API | {"output": 90}]), "memo.docx")
    assert "Moving Chat or Batch to an API would save nothing." in text
    assert "Not compared, for lack of a price or a figure: Application 3." in text
