import itertools
from xml.etree import ElementTree

import pytest

from dashboard.analysis.plan.portfolio import Application
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from dashboard.charts.notes import limit_label
from dashboard.exports.charts import paper_chart
from dashboard.exports.document.clauses import clauses
from dashboard.exports.formats import export
from dashboard.exports.job import Job
from dashboard.results.own import as_own
from dashboard.results.table import to_table
from tests.builders import ask, curve, results_of
from tests.exports.reopen import R1, csv_records, exported, pdftotext, ten_long_names, text_of, word

CHATBOT = {"model": "deepseek-v4_1-flash", "max_ttft": 400, "min_interactivity": 20}


def clauses_for(results, **query):
    return {clause.lead: clause.text for clause in clauses(Job(ask(results, **query)))}


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_first_page_holds_requirement_answer_chart_and_shortlist(published, paper, width):
    content = exported(published, "report.pdf", **CHATBOT, paper=paper, title="Bid 7", prepared_by="Example Co").content
    first = " ".join(pdftotext(content, "-raw", "-l", "1").split())
    for part in ("Bid 7", "Example Co", "400 ms at P95", "Rubin carries the most", "20 tokens/s floor"):
        assert part in first
    assert "Allow 440 ms to get 53,782" in first and "Krai · 8× H200 not met" in first
    assert f'<page width="{width}.' in pdftotext(content, "-bbox", "-l", "1")


def test_word_gets_real_headings_tables_and_numbered_clauses(published):
    document = word(exported(published, "report.docx", **R1, paper="letter", prepared_by="Example Co").content)
    styles = [paragraph.style.name for paragraph in document.paragraphs]
    assert (styles.count("Heading 1"), styles.count("List Number"), len(document.inline_shapes)) == (4, 5, 4)
    shortlist, systems = ([[cell.text for cell in row.cells] for row in table.rows] for table in document.tables)
    assert shortlist[1] == ["1", "Google · 72× GB300", "82,686", "512", "377", "146.8"]
    assert systems[1][1:] == ["72", "NVFP4", "TensorRT-LLM", "Standardized", "Available", "verified"]
    assert (document.sections[0].page_width.inches, document.core_properties.author) == (8.5, "Example Co")


@pytest.mark.parametrize("kind", ["report.pdf", "chart.pdf"])
def test_long_names_neither_leave_the_page_nor_overprint(kind):
    content = exported(results_of(*ten_long_names()), kind, max_ttft=400, title="W" * 200).content
    pages = ElementTree.fromstring(pdftotext(content, "-bbox")).findall(".//{*}page")
    assert pages
    for page in pages:
        boxes = [[float(one.get(edge)) for edge in ("xMin", "xMax", "yMin", "yMax")] for one in page]
        margin = 53 if kind == "report.pdf" else 12
        assert max(box[1] for box in boxes) <= float(page.get("width")) - margin
        middles = [(left, right, (top + bottom) / 2) for left, right, top, bottom in boxes]
        for one, other in itertools.combinations(middles, 2):
            assert abs(one[2] - other[2]) > 5 or min(one[1], other[1]) - max(one[0], other[0]) < 0.5


def test_with_no_system_qualifying_the_report_names_the_closest(published):
    text = text_of(exported(published, "report.pdf", model="kimi-k3", max_ttft=10).content, "report.pdf")
    assert "No system meets your limits. The closest is NVIDIA · 48× Rubin, at 705 ms" in text
    assert text.count("not met") == 4 and "Clauses for a request for proposals" in text


@pytest.mark.parametrize(("own", "named"), [(False, 10), (True, 20)])
def test_of_very_many_curves_the_report_names_a_few_and_the_csv_all(own, named):
    points = [point for number in range(300) for point in curve(f"Maker{number}", (50, 1000 + number))]
    results = results_of(as_own(points) if own else points)
    content = exported(results, "report.pdf").content
    assert f"This report names {named} of 300 systems" in text_of(content, "report.pdf")
    assert pdftotext(content).count("\f") <= 7
    assert len(csv_records(exported(results, "report.csv").content)) == 300


def test_other_runs_have_a_section_of_their_own():
    own = as_own(curve("Homemade", (50, 9000), source_kind="other"))
    results = results_of(curve("Acme", (50, 1000))).with_own(to_table(own))
    text = text_of(exported(results, "report.pdf", include_other=True).content, "report.pdf")
    assert text.index("The systems side by side") < text.index("Not MLPerf runs") < text.index("Homemade")


def test_the_report_says_what_the_filters_left_out(published):
    text = text_of(exported(published, "report.pdf", **CHATBOT, submitter="nvidia").content, "report.pdf")
    assert "Left out by submitter: 2 curves." in text and "submitter NVIDIA" in text and "Krai" not in text


def test_the_clauses_carry_the_buyers_model_limits_demand_and_window(published):
    found = clauses_for(published, **R1, users=5000, headroom=20, spares=1, purchase_by="2027-06-30", margin=5)
    assert all(part in found["Benchmark result."] for part in ("DeepSeek-R1", "Standardized", "exact configuration"))
    assert "2027-06-30" in found["Availability."] and "2027-06-30" in found["Verification."]
    assert all(
        part in found["Capacity."] for part in ("400 ms at P95", "5,000 users", "20% headroom", "1 spare system")
    )
    assert "no more than 5% below" in found["Acceptance."] and "independent rerun" not in found["Acceptance."]


def test_clauses_with_nothing_filled_in_are_still_whole_sentences(published):
    found = clauses_for(published, model="deepseek-r1")
    assert "10% below" in found["Acceptance."] and "independent rerun" in found["Acceptance."]
    assert "None" not in " ".join(found.values()) and "no limit" not in " ".join(found.values())


def test_a_measured_point_is_asked_for_only_where_a_gap_decides_the_ranking():
    ahead = curve("Ahead", (60, 1500, 100), (10, 1600, 900))
    behind = curve("Behind", (60, 1000, 100, {"concurrency": 80}), (30, 4000, 450, {"concurrency": 448}))
    asked = clauses_for(results_of(ahead, behind), max_ttft=400)["Additional measurement."]
    assert "Behind · 8× Unicorn, between 80 and 448 concurrent requests" in asked
    asked = clauses_for(results_of(ahead, behind), max_ttft=500)["Additional measurement."]
    assert "between" not in asked and "may add points at higher loads" in asked
    assert "Additional measurement." not in clauses_for(results_of(ahead), max_ttft=500)


def test_the_link_names_the_round_and_keeps_titles_and_prices_to_itself(published):
    answer = ask(published, **R1, title="Bid 7")
    answer.query = answer.query.but(shared_prices="secret")
    link = Job(answer, "https://example.com/perf").link
    assert link == "https://example.com/perf/?model=deepseek-r1&round=1.0&max_ttft=400&min_interactivity=20"


def test_with_a_demand_the_fleet_is_the_one_headline_and_its_reason_is_beside_it(published):
    needs = {"model": "gpt-oss-120b", "max_ttft": 600, "min_interactivity": 20, "users": 3000}
    content = exported(published, "report.docx", **needs).content
    (headline,) = (one.text for one in word(content).paragraphs if one.style.name == "Answer")
    text = text_of(content, "docx")
    assert "3,000 users on 22 systems" in headline and text.count("Allow 980 ms") == 1
    assert text.index("1 system would miss your limits") < text.index("22,528")


def test_a_limits_label_takes_the_end_of_its_line_that_has_no_ring(published):
    spec = paper_chart(ask(published, model="gpt-oss-120b", max_ttft=600, min_interactivity=20), "ttft")
    assert [note.at[0] for note in limit_label(spec, spec.limits[0])] == [spec.x.low]


def test_a_report_with_the_buyers_applications_has_no_clauses(published):
    query = Query.parse(R1 | {"users": 5000})
    file = export(Job.of(published, query, NO_RATES, [Application.of("Helpdesk", query)]), "report.docx")
    text = text_of(file.content, "docx")
    assert "Helpdesk" in text and "supplier shall" not in text
    assert [one.style.name for one in word(file.content).paragraphs].count("Answer") == 1


@pytest.mark.parametrize("wait", [100, None])
def test_a_chart_that_no_curve_has_figures_for_is_left_out(wait):
    text = text_of(exported(results_of(curve("Acme", (50, 1000, wait))), "report.pdf").content, "report.pdf")
    assert ("P95 vs concurrency" in text) == bool(wait) and "Interactivity vs concurrency" in text
