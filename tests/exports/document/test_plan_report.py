import io
import zipfile
from dataclasses import replace

import pytest

from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Quote, Rates
from dashboard.exports.formats import export
from dashboard.exports.job import Job
from dashboard.exports.spreadsheet.plan_files import load_applications, load_prices
from dashboard.exports.spreadsheet.plan_sheets import plan_sheets
from dashboard.exports.spreadsheet.workbook import workbook_of
from dashboard.results.table import to_table
from tests.builders import curve, results_of
from tests.exports.reopen import WITH_TEXT, csv_records, text_of, workbook
from tests.plans import APPLICATIONS_CSV, PRICES_CSV, QWEN, QWEN_QUOTES, RUBIN

APPLICATIONS = load_applications(APPLICATIONS_CSV.encode(), "apps.csv").applications
KIMI = "1.0.0.kimi-k3.agentic_combined."
QUOTES = QWEN_QUOTES | {f"{KIMI}1": Quote(1.1, "accelerator-hour"), f"{KIMI}2": Quote(7.25e6, "purchase", 5, 0.12)}
CALCULATED = ("Plan", "Prices", "Plan options")


def job(results, quotes=QWEN_QUOTES, applications=(), **query):
    return Job.of(results, Query.parse(QWEN | query), Rates.of(quotes), applications)


def plan_workbook(results, quotes, applications=APPLICATIONS, utilization=0.8):
    plan = Portfolio(results, applications, Query(headroom=10, spares=1), Rates.of(quotes, "EUR", utilization))
    return workbook_of(plan_sheets(plan.entries, [], plan.rates, plan), "Plan", "a4")


@pytest.mark.parametrize("kind", ["report.pdf", "report.docx", "report.xlsx"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "dashboard.example"])
def test_a_report_links_to_its_server_unless_that_is_a_loopback_one(published, kind, host):
    content = export(replace(job(published), address=f"http://{host}:8050"), kind).content
    found = "".join(text_of(content, kind).split())
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as parts:
            content = b"".join(map(parts.read, parts.namelist()))
    assert (host in found or host.encode() in content) == (host == "dashboard.example")
    assert "min_interactivity=30" in found


def test_the_workbook_loads_again_as_prices_and_as_applications(published):
    content = plan_workbook(published, QUOTES)
    rates, _ = load_prices(content, "plan.xlsx", published)
    assert rates == Rates.of(QUOTES, "EUR", 0.8)
    loaded = load_applications(content, "plan.xlsx")
    allowances = {"requests_per_user": 1, "headroom": 10, "spares": 1}
    assert loaded.applications == [one._replace(parameters=one.parameters | allowances) for one in APPLICATIONS]
    assert loaded.problems == []


@pytest.mark.parametrize("kind", ["report.pdf", "report.docx"])
def test_the_report_holds_the_plan_and_says_that_it_is_confidential(published, kind):
    file = export(job(published, applications=APPLICATIONS), kind)
    text = text_of(file.content, kind)
    for part in ("3 × $36 per system-hour = $108 an hour", "scale linearly", "not served", f"{KIMI}2", "Confidential"):
        assert part in text
    assert file.warnings == ["This holds your prices and applications: send vendors a copy without them."]


def test_the_rfp_workbook_gains_the_plan_only_with_a_demand(published):
    assert set(CALCULATED) <= set(workbook(export(job(published), "report.xlsx").content).sheetnames)
    without = export(job(published, users=None), "report.xlsx")
    assert not set(CALCULATED) & set(workbook(without.content).sheetnames) and not without.warnings


@pytest.mark.parametrize("kind", WITH_TEXT)
def test_a_copy_for_vendors_holds_no_price_and_no_application(published, kind):
    secret = {RUBIN: Quote(61.37)}
    shared = f"{RUBIN}:61.37/system-hour"
    file = export(
        job(published, secret, APPLICATIONS, rank_by="dollar", contents="published", shared_prices=shared), kind
    )
    text = text_of(file.content, kind)
    assert "Rubin" in text and not file.warnings
    assert not [word for word in ("61.37", "122.74", "dollar", "Coding agent", "$") if word in text]


@pytest.mark.parametrize("kind", WITH_TEXT)
@pytest.mark.parametrize("contents", ["published", "request"])
def test_a_copy_for_others_holds_no_curve_of_another_bidder(published, kind, contents):
    bid = curve("own-1", (50, 7777), model=QWEN["model"], workload="agentic", system="Rival bid", source_kind="mlperf")
    results = published.with_own(to_table(bid))
    assert "Rival bid" in text_of(export(job(results), kind).content, kind)
    assert "Rival bid" not in text_of(export(job(results, contents=contents), kind).content, kind)


@pytest.mark.parametrize("kind", ["report.pdf", "report.docx", "report.xlsx"])
def test_a_request_holds_the_requirement_and_clauses_but_no_ranking(published, kind):
    file = export(job(published, applications=APPLICATIONS, contents="request", rank_by="dollar"), kind)
    text = text_of(file.content, kind)
    assert file.name.startswith("Request for proposals") and not file.warnings
    assert all(part in text for part in ("2,000 users", "Standardized", "Vendor response", "trademark"))
    assert not [word for word in ("Rubin", "GB300", "Ranked by", "Coding agent", "$") if word in text]


def test_only_a_file_that_gives_prices_away_is_named_confidential(published):
    def marked(kind, **query):
        file = export(job(published, applications=APPLICATIONS, **query), kind)
        assert ("Confidential" in text_of(file.content, kind)) == bool(file.warnings)
        return file.name.startswith("Confidential - ")

    assert marked("report.pdf") and marked("chart.svg", rank_by="dollar")
    assert not marked("chart.svg") and not marked("report.pdf", contents="published")


def test_the_report_says_why_the_purchase_is_not_the_first_in_the_ranking(published):
    why = "whole fleets are compared by cost"
    assert why in text_of(export(job(published), "report.docx").content, "docx")
    assert why not in text_of(export(job(published, {}), "report.docx").content, "docx")


def test_a_csv_ranked_by_price_follows_the_filter_and_holds_workload_cost_and_price():
    results = results_of(curve("A", (50, 1000), precision="FP4"), curve("B", (50, 9000), precision="FP8"))
    wanted = job(results, {"A": Quote(3.6), "B": Quote(1)}, model="fable", precision="fp4", rank_by="dollar")
    (row,) = csv_records(export(wanted, "report.csv").content)
    assert (row["Workload"], row["Price used"]) == ("single-turn", "$3.60 per system-hour")
    assert float(row["Cost per million output tokens (USD)"]) == pytest.approx(1)


def test_the_winner_map_exports_with_its_legend_and_sources(published):
    text = text_of(export(job(published, rank_by="dollar", chart="winners"), "chart.svg").content, "chart.svg")
    for part in ("winner at each pair of limits", "NVIDIA · 4× Rubin", "Your limits", RUBIN, "trademark"):
        assert part in text


def test_the_commands_write_reports_with_prices(run, tmp_path):
    (tmp_path / "apps.csv").write_text(APPLICATIONS_CSV.replace("Voice", "=Voice"))
    (tmp_path / "prices.csv").write_text(PRICES_CSV)
    prices, plan = ("--prices", tmp_path / "prices.csv"), ("plan", tmp_path / "apps.csv")
    for name in ("plan.pdf", "plan.docx", "plan.xlsx", "plan.csv"):
        assert run(*plan, *prices, "-o", tmp_path / name).exit_code == 0
        text = text_of((tmp_path / name).read_bytes(), name)
        assert "=Voice" in text and "NVIDIA · 4× GB300" in text and "36" in text
    assert workbook((tmp_path / "plan.xlsx").read_bytes())["Plan"]["A4"].data_type == "s"
    assert [run(*plan, "-o", tmp_path / name).exit_code for name in ("plan.png", "apps.csv")] == [2, 2]

    query = ("--model", QWEN["model"], "--min-interactivity", 30, "--users", 2000)
    result = run("export", *query, *prices, "-o", tmp_path / "report.pdf")
    assert "--contents published" in result.stderr
    assert "$54 per system-hour" in text_of((tmp_path / "report.pdf").read_bytes(), "pdf")
