"""A purchase through `plan`: its files, the stores before it, and who sees its budget."""

import json

import pandas as pd
import pytest
from click.testing import CliRunner

import dashboard
from dashboard.analysis.curves import Results
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from dashboard.cli import main
from dashboard.exports.formats import export
from dashboard.exports.job import Job
from dashboard.exports.spreadsheet.plan_rows import plan_json
from dashboard.readers.catalog import read_catalog
from dashboard.web.stores.purchase import open_purchase, reviewed, stored_purchase
from tests.plans import API, BATCH, CHAT, ON_DEMAND, RESERVED
from tests.release.curves import CATALOG, V1
from tests.release.plans import PLAN
from tests.release.surfaces import assert_holds, file_text


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def planned(*arguments):
    done = run("plan", *arguments, "--format", "json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, rows in (("apps", [CHAT, BATCH]), ("prices", [RESERVED, ON_DEMAND]), ("api", [API])):
        pd.DataFrame(rows).to_csv(f"{name}.csv", index=False)
    return ("apps.csv", "--prices", "prices.csv", "--api-prices", "api.csv", "--budget", "3M", "--share")


def test_the_table_leads_with_the_headline(files):
    assert run("plan", *files).stdout.splitlines()[0] == "$2.52M a year, 84% of your budget"


def test_a_saved_purchase_gives_the_same_plan_and_flags_overrule_it(files):
    plan = planned(*files, "--headroom", 20, "--spares", 1, "-o", "p.json")
    assert planned("p.json") == plan
    assert (plan["totals"]["annual_cost"], plan["changes"]) == (5_045_760, [])
    assert_holds(plan["applications"][1]["api"], [{"name": "Example API", "annual_cost": 876_000}])
    assert planned("p.json", "--spares", 0, "-o", "p.json")["totals"]["annual_cost"] == 2_522_880
    assert planned("p.json", "--no-share")["totals"]["annual_cost"] == pytest.approx(6 * 72 * 20 * 365)
    assert dashboard.plan(dashboard.load(), "p.json")["planned_annual_cost"].sum() == pytest.approx(2_522_880)


def test_own_curves_travel_in_the_purchase(tmp_path):
    file = tmp_path / "p.json"
    plan = planned(V1 / "applications.csv", V1 / "my-curve.csv", "--catalog", CATALOG, "-o", file)
    assert any(option["would_rank"] for option in plan["applications"][0]["options"])
    assert planned(file, "--catalog", CATALOG) == plan


def test_a_cut_file_is_refused_by_name(files, tmp_path):
    planned(*files, "-o", "p.json")
    (tmp_path / "cut.json").write_bytes((tmp_path / "p.json").read_bytes()[:300])
    done = run("plan", "cut.json")
    assert (done.exit_code, "cut.json: is damaged or cut short" in done.stderr) == (1, True)


def test_capacity_takes_quotes_by_system_and_an_ambiguous_name_is_refused(files, tmp_path):
    done = run(
        "capacity", "--model", "deepseek-r1", "--rank-by", "dollar", "--prices", "prices.csv", "--format", "json"
    )
    assert json.loads(done.stdout)["readings"][0]["system_hourly_cost"] == 288
    twins = dashboard.load().query("model == 'kimi-k3'").assign(system="Box")
    with pytest.raises(ValueError, match="“Box” names 4 systems"):
        dashboard.plan(twins, [CHAT], [RESERVED | {"system_id": "Box"}])


def test_the_released_workbook_opens_in_one_load():
    results = Results(read_catalog(CATALOG))
    purchase, problems = open_purchase((V1 / "plan.xlsx").read_bytes(), "plan.xlsx", results)
    assert (problems, purchase.curves) == ([], None)
    assert_holds(json.loads(plan_json(reviewed(purchase, results).plan, [])), PLAN)


def test_the_released_stores_become_a_purchase_with_every_cell_as_typed():
    browser = json.loads((V1 / "stores.json").read_text())
    stores = {name: browser["localStorage"][f'{{"stored":"{name}"}}'] for name in ("prices", "applications")}
    purchase, problems = stored_purchase(stores, Query(headroom=20))
    assert (problems, purchase.settings) == ([], {"headroom": "20", "currency": "EUR", "utilization": "80"})
    for old, new in zip(stores["applications"]["rows"], purchase.applications, strict=True):
        assert {name: text for name, text in old.items() if text} | {"id": new["id"]} == new
    for (curve_id, old), new in zip(stores["prices"]["quotes"].items(), purchase.quotes, strict=True):
        assert {"per": "system-hour"} | old | {"id": new["id"], "curve_id": curve_id} == new
    purchase = purchase.with_curves(browser["sessionStorage"]['{"stored":"curves"}'])
    review = reviewed(purchase, Results(read_catalog(CATALOG)))
    assert (review.faults, len(review.rates.quotes)) == ([], 5)
    assert stored_purchase(stores | {"purchase": purchase.stored()}) == (purchase, [])


@pytest.mark.parametrize("contents", ["all", "request"])
def test_a_budget_stays_out_of_a_reports_link_and_of_a_request(published, contents):
    job = Job.of(published, Query.parse({"users": 9, "budget": 7_654_321, "contents": contents}), NO_RATES)
    for name in ("report.docx", "report.xlsx"):
        text = job.link + file_text(export(job, name).content, name)
        assert [secret for secret in ("budget", "7654321", "7,654,321") if secret in text] == []


def test_a_faulty_quote_is_saved_so_that_the_purchase_never_turns_complete(tmp_path):
    (tmp_path / "apps.csv").write_text("name,model,users\nChat,deepseek-r1,50\n")
    quotes = "system,price,per\nGoogle 72x GB300,4,accelerator-hour\nGoogle 72x GB300,9,node hour\n"
    (tmp_path / "quotes.csv").write_text(quotes)
    run("plan", tmp_path / "apps.csv", "--prices", tmp_path / "quotes.csv", "-o", tmp_path / "saved.json")
    assert "without the entries to correct" in run("plan", tmp_path / "saved.json").stdout
