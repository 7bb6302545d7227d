"""The `plan` command."""

import pytest

from tests.release.curves import ACME, CATALOG, MINE, NOWHERE, OLDER, PRETEND, UNREAL, V1
from tests.release.plans import APPLICATIONS, NEEDS, OPTIONS, PLAN, PRICES
from tests.release.surfaces import assert_holds, csv_rows, file_text, paper_inches, sheets

UNPRICED = ("plan", APPLICATIONS, "--catalog", CATALOG)
PRICED = (*UNPRICED, "--prices", PRICES)


def test_the_json_has_every_key(data):
    plan = data(*PRICED)
    assert_holds(plan, PLAN)
    assert "Pretend Systems" in plan["applications"][0]["options"][0]["label"]
    assert "120 ms" in plan["applications"][2]["notes"][0]
    assert "730" in plan["assumptions"]


def test_the_csv_has_a_row_for_each_application_and_option(printed, tmp_path):
    chat, agents, voice = NEEDS
    served = {"round": "1.0", "workload": "single-turn", "ranked_by": "hourly_cost"}
    expected = [*(chat | served | option for option in OPTIONS[:3]), agents | OPTIONS[3], voice | {"curve_id": None}]
    rows = csv_rows(printed(*PRICED, "--format", "csv", "--output", tmp_path / "plan.csv"))
    assert_holds(rows, expected)
    assert_holds(csv_rows((tmp_path / "plan.csv").read_bytes()), expected)
    assert "Pretend Systems" in rows[0]["label"]
    assert "120 ms" in rows[-1]["notes"]


def test_without_prices_options_rank_by_accelerators_and_costs_are_null(data):
    plan = data(*UNPRICED)
    assert plan["applications"][0]["ranked_by"] == "accelerators"
    assert_holds(plan["totals"], {"accelerators": 76, "hourly_cost": None, "monthly_cost": None})


def test_the_single_submitter_names_what_it_lacks_or_is_null(data, tmp_path):
    file = tmp_path / "applications.csv"
    file.write_text("name,model,max_ttft,min_interactivity,users\nFast,Fable-70B,100,,4\nAgents,Figment-Agent,,,1\n")
    single = data("plan", file, "--catalog", CATALOG)["single_submitter"]
    assert (single["organization"], single["lacking"]) in (("Pretend Systems", ["Agents"]), ("Acme Compute", ["Fast"]))
    assert data(*UNPRICED, "--status", "none")["single_submitter"] is None


def test_an_own_curve_shows_where_it_would_rank(data):
    options = {one["curve_id"]: one for one in data(*UNPRICED, V1 / "my-curve.csv")["applications"][0]["options"]}
    assert_holds(options, {PRETEND: {"rank": 1}, MINE: {"rank": None, "would_rank": 3, "systems": 16}})


@pytest.mark.parametrize(
    ("flag", "value", "systems"),
    [
        ("--requests-per-user", "2", {PRETEND: 20, NOWHERE: 16, ACME: 32}),
        ("--headroom", "50", {PRETEND: 15, NOWHERE: 12, ACME: 24}),
        ("--spares", "3", {PRETEND: 13, NOWHERE: 11, ACME: 19}),
        ("--round", "0.7", {OLDER: 100}),
        ("--status", "unverified", {UNREAL: 32}),
        ("--availability", "Preview", {NOWHERE: 8}),
        ("--division", "Standardized", {ACME: 16}),
        ("--submitter", "Pretend Systems", {PRETEND: 10}),
        ("--accelerator", "Griffin G2", {NOWHERE: 8}),
        ("--accelerators", "8", {ACME: 16}),
        ("--precision", "BF16", {NOWHERE: 8}),
        ("--framework", "DreamServe", {ACME: 16}),
        ("--hide", PRETEND, {NOWHERE: 8, ACME: 16}),
    ],
)
def test_a_flag_changes_the_fleets(data, flag, value, systems):
    chat = data(*PRICED, flag, value)["applications"][0]
    assert {option["curve_id"]: option["systems"] for option in chat["options"]} == systems


def test_an_applications_own_allowances_overrule_the_flags(data):
    plan = data(*PRICED, "--requests-per-user", 9, "--headroom", 90, "--spares", 9)
    assert_holds(plan["applications"][1], PLAN["applications"][1])


@pytest.mark.parametrize("name", ["plan.pdf", "plan.docx"])
def test_a_report_holds_the_plan_its_title_and_its_author(printed, tmp_path, name):
    printed(*PRICED, "-o", tmp_path / name, "--title", "Fictional tender", "--prepared-by", "Example Office")
    found = file_text((tmp_path / name).read_bytes(), name)
    assert [part for part in ("€160,600", "Fictional tender", "Example Office") if part not in found] == []


def test_the_workbook_holds_the_plan_and_loads_again(printed, data, tmp_path):
    file = tmp_path / "plan.xlsx"
    printed(*PRICED, "-o", file)
    book = sheets(file.read_bytes())
    assert {"Plan", "Prices", "Plan options"} <= book.keys()
    assert [row["Systems"] for row in book["Plan"]] == [10, 9, None, 19]
    assert_holds(data("plan", file, "--prices", file, "--catalog", CATALOG), PLAN)


def test_paper_sets_the_page(printed, tmp_path):
    printed(*PRICED, "-o", tmp_path / "plan.docx", "--paper", "letter")
    assert paper_inches((tmp_path / "plan.docx").read_bytes()) == (8.5, 11)
