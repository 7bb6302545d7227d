"""Each ranking of METRICS, and one added to it, gives the value that the points give: in every file and command."""

import csv
import io
import json

import pytest

import dashboard
from dashboard.analysis.query.prices import linked_rates
from dashboard.exports.charts import EXPORTABLE
from dashboard.exports.formats import export, export_formats
from dashboard.exports.job import Job
from dashboard.results.criteria import all_rankings
from tests.builders import ask
from tests.criteria import HOURLY_PRICE, REQUESTS, VALUE_OF, add_row
from tests.exports.reopen import csv_records, records, text_of, workbook

QUERY = {"model": "deepseek-v4_1-flash", "max_ttft": 8000, "min_interactivity": 30}
FLAGS = [word for name, value in QUERY.items() for word in (f"--{name.replace('_', '-')}", value)]


@pytest.fixture(params=[*all_rankings(), REQUESTS.name])
def ranking(request, monkeypatch):
    add_row(monkeypatch, REQUESTS)
    return all_rankings()[request.param].in_currency("USD")


@pytest.fixture
def curves(published):
    return published.of_model(QUERY["model"]).curves


@pytest.fixture
def expected(ranking, curves):
    """By curve ID, best first."""
    best = {}
    for curve in curves:
        meeting = [p for p in curve.steps if p.ttft_p95_ms <= 8000 and (p.interactivity or 0) >= 30]
        if values := list(filter(None, map(VALUE_OF[ranking.name], meeting))):
            best[curve.id] = max(values)
    assert len(best) > 1
    return dict(sorted(best.items(), key=lambda item: -item[1]))


@pytest.fixture
def prices(curves, tmp_path):
    path = tmp_path / "prices.csv"
    path.write_text("curve_id,price,per\n" + "".join(f"{one.id},{HOURLY_PRICE},system-hour\n" for one in curves))
    return path


@pytest.fixture
def job(ranking, curves, published):
    rates = linked_rates(",".join(f"{curve.id}:{HOURLY_PRICE}/system-hour" for curve in curves))
    return Job(ask(published, rates, rank_by=ranking.name, **QUERY))


def assert_ranked(rows, id_key, value_key, expected):
    found = {row[id_key]: float(row[value_key]) for row in rows if row[value_key]}
    assert found == pytest.approx(expected) and list(found) == list(expected)


def value_header(ranking, row):
    return "System throughput (tokens/s)" if ranking.name == "system" else next(h for h in row if "Ranked by" in h)


@pytest.mark.parametrize("kind", export_formats())
def test_every_file(ranking, job, expected, kind):
    content = export(job, kind).content
    if kind in ("report.csv", "report.xlsx"):
        rows = csv_records(content) if kind == "report.csv" else records(workbook(content)["Shortlist"])
        header = value_header(ranking, rows[0])
        assert ranking.metric.unit in header
        assert_ranked(rows, "Curve ID", header, expected)
    elif kind == "chart.png":  # it has no text to read; the chart behind it is tested below
        assert content.startswith(b"\x89PNG")
    else:
        text = text_of(content, kind)
        assert ranking.metric.text(max(expected.values())) in text
        assert all(ranking.metric.write(value) in text for value in expected.values())
        assert ranking.footnote.format(unit=ranking.metric.unit, utilization=1) in text


@pytest.mark.parametrize("chart", ["frontier", "throughput"])
def test_the_ringed_points_of_a_chart(ranking, job, expected, chart):
    spec = EXPORTABLE[chart][1](job.answer)
    rings = {one.key: mark for one in spec.series for mark in one.marks if mark.ringed}
    assert {key: mark.y for key, mark in rings.items()} == pytest.approx(expected)
    assert all(ranking.metric.text(mark.y) in " ".join(mark.hover) for mark in rings.values())


@pytest.mark.parametrize("output", ["table", "csv", "json"])
def test_the_capacity_command(ranking, expected, prices, run, output):
    printed = run("capacity", *FLAGS, "--rank-by", ranking.name, "--prices", prices, "--format", output).stdout
    if output == "table":
        assert all(ranking.metric.text(value) in printed for value in expected.values())
    else:
        rows = json.loads(printed)["readings"] if output == "json" else list(csv.DictReader(io.StringIO(printed)))
        assert_ranked(rows, "curve_id", "value", expected)
        assert {row["value_unit"] for row in rows} == {ranking.metric.unit}


def test_the_export_command(ranking, expected, prices, run, tmp_path):
    run("export", *FLAGS, "--rank-by", ranking.name, "--prices", prices, "-o", tmp_path / "shortlist.csv")
    rows = csv_records((tmp_path / "shortlist.csv").read_bytes())
    assert_ranked(rows, "Curve ID", value_header(ranking, rows[0]), expected)


def test_python(ranking, expected, prices):
    table = dashboard.capacity(dashboard.load(), rank_by=ranking.name, prices=prices, **QUERY)
    assert_ranked(table.dropna(subset="value").to_dict("records"), "curve_id", "value", expected)
