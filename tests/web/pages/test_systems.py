import csv
import io
import re
from html import unescape

import openpyxl
import pytest

from dashboard.readers.fictional import fictional_points
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.builders import curve, store_of
from tests.web.tab import Tab

CHATBOT = "max_ttft=400&min_interactivity=20"
DEEPSEEK = "1.0.0.deepseek-r1.deepseek_r1_eval.1"
FORMULA = "=HYPERLINK(1)<b>"


def table_rows(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_the_first_response_holds_the_table_and_the_navigation(published_client):
    page = published_client.get(f"/systems?{CHATBOT}&status=all").text
    rows = re.findall(r"<tr data-system.*?</tr>", page)
    assert [row.count("<td") for row in rows] == [6] * 11
    [google] = [row for row in rows if "Google · 72× GB300" in row]
    assert re.findall("<strong>(.*?)</strong>", google) == ["82,686", "41,221"]
    titles = re.findall(r">([^<]+)</a>", re.search("<nav.*?</nav>", page)[0])
    assert titles[:4] == ["Explore", "Systems", "Compare", "Plan"] and "History" not in titles
    assert 'href="/history?' in page and published_client.get("/history").status_code == 200


def test_each_figure_links_to_a_page_that_reads_the_same(published_client, open_tab):
    page = published_client.get("/systems?min_interactivity=20&rank_by=accelerator&find=rubin").text
    cells = re.findall(r'<td data-curve.*?href="(.*?)".*?<strong>(.*?)</strong>', page)
    assert len(cells) == 3
    for link, figure in cells:
        assert f" {figure} tokens/s per accelerator" in open_tab(unescape(link)).text("headline")


def test_the_table_follows_the_controls(open_tab):
    tab = open_tab(f"/systems?{CHATBOT}")
    assert "XE9680" not in tab.text("systems") and "1 result hidden by review status" in tab.text("systems")
    tab.edit(status=["verified", "unverified"], find="dell")
    assert "XE9680" in tab.text("systems") and "GB300" not in tab.text("systems")
    assert "find=dell" in tab.view["search"]
    tab.set({"menu": "more-limits"}, "n_clicks", 1)
    tab.edit(find="72x google", max_ttft="", min_interactivity="", max_response="10s")
    assert "192,484" in tab.text("systems") and "one turn" in tab.text("headline")


def test_an_unknown_sort_gets_a_notice_on_the_page_and_400_from_a_route(open_tab, published_client):
    tab = open_tab("/systems?sort=price")
    assert "“price” is no column" in tab.text("notices") and "sort" not in tab.view["search"]
    assert published_client.get("/export/systems.csv?sort=price").status_code == 400


def test_a_long_table_is_paged_and_exported_whole():
    client = create_app(Site(to_table(fictional_points(54)), demo=True)).test_client()
    pages = [re.findall('data-system="(.*?)"', client.get(f"/systems?status=all&page={n}").text) for n in (1, 2, 99)]
    assert list(map(len, pages)) == [25, 25, 4] and len({system for page in pages for system in page}) == 54
    file = client.get("/export/systems.csv?status=all&page=2")
    assert len(table_rows(file)) == 54 and "Fictional" in file.headers["File-Name"]
    tab = Tab(client, "/systems?status=all&page=2")
    tab.edit(find="box")
    assert "1–25 of 54" in tab.text("systems")


def test_a_curve_links_to_its_system_on_other_models(published_client):
    page = published_client.get(f"/curve/{DEEPSEEK}?{CHATBOT}").text
    facts = re.search("Also tested on</dt>(.*?)</dd>", page)[1]
    other, row = map(unescape, re.findall('href="(.*?)"', facts))
    assert "41,221 tokens/s on GPT-OSS 120B" in published_client.get(other).text
    assert "Google · 72× GB300 meets your limits on DeepSeek-R1 and GPT-OSS 120B." in published_client.get(row).text


def test_each_row_of_the_csv_carries_requirement_warning_and_sources(published_client):
    rows = table_rows(published_client.get(f"/export/systems.csv?{CHATBOT}&status=all&sort=qwen3_6-35b-a3b"))
    assert len(rows) == 11 and rows[0]["Qwen3.6-35B-A3B: notes"] == "at least"
    [google] = [row for row in rows if "aarch64x72" in row["System name"]]
    assert round(float(google["DeepSeek-R1 (tokens/s)"])) == 82_686 and google["Kimi K3 (tokens/s)"] == "not tested"
    assert "400 ms" in google["Requirement"] and "never across" in google["Caution"] and DEEPSEEK in google["Sources"]


def test_the_workbook_has_numbers_sources_and_a_link_to_the_same_view(published_client):
    book = openpyxl.load_workbook(io.BytesIO(published_client.get(f"/export/systems.xlsx?{CHATBOT}&find=google").data))
    about, systems, results, notes = (list(sheet.values) for sheet in book)
    assert [round(row[2]) for row in systems if isinstance(row[2], float)] == [82_686]
    [deepseek] = [dict(zip(results[0], row, strict=True)) for row in results if DEEPSEEK in row]
    assert len(results) == 1 + 5 and deepseek["Concurrency"] == 512
    assert deepseek["Whole reply P95 (s)"] == pytest.approx(80.9, abs=0.1)
    assert any("never across" in value for _, value in about) and any("trademark" in note for _, note in notes)
    assert published_client.get(dict(about)["This view"]).text.count("<tr data-system") == len(systems) - 1 == 3


@pytest.mark.parametrize(
    ("options", "held"), [("", 1), ("&include_other=true", 2), ("&include_other=true&contents=published", 0)]
)
def test_own_curves_are_exported_as_text_and_only_as_asked(published_client, options, held):
    shared = {"model": "deepseek-r1", "system": FORMULA}
    store = store_of([*curve("a", (30, 10), **shared), *curve("b", (30, 20), **shared, source_kind="other")])
    files = [
        published_client.post(f"/export/systems.{kind}?{CHATBOT}{options}", json={"curves": store})
        for kind in ("csv", "xlsx")
    ]
    assert sum(next(iter(row.values())).startswith(f"'{FORMULA}") for row in table_rows(files[0])) == held
    book = openpyxl.load_workbook(io.BytesIO(files[1].data))
    assert sum(row[0].startswith(FORMULA) for row in book["Systems"].values) == held
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    assert ("Left out: 1 own curve" in files[0].headers.get("Export-Warnings", "")) == (held == 1)


def test_figures_per_dollar_are_confidential_and_leave_a_published_copy(published_client):
    address = f"/export/systems.csv?{CHATBOT}&rank_by=dollar&shared_prices=USD,100%25,{DEEPSEEK}:360/system-hour"
    priced, public = published_client.get(address), published_client.get(f"{address}&contents=published")
    [google] = [row for row in table_rows(priced) if "aarch64x72" in row["System name"]]
    assert float(google["DeepSeek-R1 (tokens per dollar, derived)"]) == pytest.approx(826_860, abs=10)
    assert "Confidential" in priced.headers["File-Name"] and "Confidential" in google["Caution"]
    assert b"dollar" not in public.data and "Confidential" not in public.headers["File-Name"]


def test_a_cell_without_its_figure_opens_a_chart_that_has_one(published_client):
    page = published_client.get("/systems?rank_by=kw&find=google").text
    links = re.findall(r'href="(/curve/[^"]*)"[^>]*>([^<]*)', page)
    assert {("rank_by=kw" in href, text == "no power figure") for href, text in links} == {(True, False), (False, True)}


def test_the_headline_names_the_machine_that_was_searched_for(open_tab):
    assert "(Dell PowerEdge XE9680) has results on" in open_tab("/systems?find=XE9680&status=all").text("headline")
