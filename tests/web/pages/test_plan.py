import io
import json
import re
import zipfile

import pytest

from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.plans import APPLICATIONS_CSV, NVIDIA, PRICES_CSV, RUBIN
from tests.release.curves import V1
from tests.web.tab import Tab, components_in, text_in

QWEN = "model=qwen3_6-35b-a3b&min_interactivity=30&users=2000"
SECRET = {"version": 1, "quotes": {RUBIN: {"price": "61.37"}}}
CHAT, BATCH = "Chat\tGPT-OSS 120B\t1000\t20\t3,000\t\t08-20", "Batch\tGPT-OSS 120B\t\t\t\t2 billion\t22-06"
RACK = "Google 72x GB300"


@pytest.fixture
def plan(open_tab):
    return lambda search="model=gpt-oss-120b", **stored: open_tab(f"/plan?{search}", **stored)


@pytest.fixture
def priced(plan):
    tab = plan()
    paste(tab, "applications name a1", f"{CHAT}\n{BATCH}\n")
    paste(tab, "quotes system_id new", f"{RACK}\t4\tper GPU hour")
    return tab


def field(*path):
    return {"typed": "purchase", "path": json.dumps(path)}


def type_in(tab, *path_and_value):
    answer = tab.set(field(*path_and_value[:-1]), "value", path_and_value[-1])
    return answer | tab.set({"stored": "purchase"}, "data", tab.store("purchase"))


def fault(tab, *path):
    return tab.props({"typed-fault": "purchase", "path": json.dumps(path)})["children"]


def ask(tab, does, **request):
    return tab.ask("purchase", does, **request)


def press(tab, text):
    button = next(one for one in components_in(tab.root) if one["type"] == "Button" and text_in(one) == text)
    return ask(tab, **json.loads(button["props"]["data-request"]))


def paste(tab, cell, text):
    return ask(tab, "paste", subject=cell, content={"text": text})


def open_files(tab, **files):
    form = {"files": [(io.BytesIO(content), name.replace("_", ".")) for name, content in files.items()]}
    read = tab.client.post("/export/plan/open", data=form).json
    return ask(tab, "open", failure=read["error"]) if "error" in read else ask(tab, "open", content=read)


def download(tab, name="purchase.json", search=""):
    stores = {name: tab.store(name) for name in ("purchase", "curves", "prices", "applications")}
    return tab.client.post(f"/export/purchase/{name}?{search}", json=stores)


def applications(*names):
    return {"version": 1, "rows": [{"name": name, "model": "kimi-k3", "users": "5"} for name in names]}


def names_in(tab):
    return [row.get("name") for row in tab.store("purchase")["applications"]]


def test_two_applications_apart_and_shared_against_a_budget(priced):
    type_in(priced, "settings", "budget", "3M")
    assert "$5.05M a year, 168% of your budget" in priced.text("headline")
    assert "$5,045,760 a year" in priced.text("verdicts") and "would save $2,522,880" in priced.text("sharing")
    type_in(priced, "settings", "share", True)
    assert "$2.52M a year, 84% of your budget" in priced.text("headline")
    assert "$7,568,640 over three years" in priced.text("verdicts") and "Sharing saves" in priced.text("sharing")
    assert priced.view["search"] == "model=gpt-oss-120b"


def test_a_second_quote_billed_when_used(priced):
    ask(priced, "remove-row", subject="applications a2")
    paste(priced, "quotes system_id new", f"{RACK}\t6\taccelerator-hour\ton demand")
    assert "$1,892,160 a year" in priced.text("verdicts")
    assert priced.props(field("quotes", "q2", "billing"))["value"] == "when-used"


def test_an_api_and_its_break_even(priced):
    paste(priced, "api_prices model new", "GPT-OSS 120B\tExample API\t0.15\t0.60")
    type_in(priced, "applications", "a2", "input_per_output", "4")
    for figure in ("$876,000 a year", "$1.20 per million", "5.76 billion"):
        assert figure in priced.text("comparisons")
    ask(priced, "show", subject="a2")
    assert "Batch: cost a year by daily volume" in priced.pause().text("api-frame")


def test_of_alternatives_the_cheapest_counts_until_another_is_picked(priced):
    ask(priced, "more-columns", subject="applications")
    type_in(priced, "applications", "a1", "users", "300k")
    for row in ("a1", "a2"):
        type_in(priced, "applications", row, "choice", "Work")
    assert "Batch counts" in priced.text("verdicts")
    press(priced, "Pick Chat")
    assert "Chat counts: you picked it" in priced.text("verdicts")
    press(priced, "Take the cheapest")
    assert "Batch counts" in priced.text("verdicts")


def test_the_first_response_already_holds_the_answer(published_client):
    assert "on the fewest accelerators: at most 2 systems" in published_client.get(f"/plan?{QWEN}").text


def test_only_the_opt_in_link_holds_a_price(plan):
    tab = plan(f"{QWEN}&rank_by=dollar", prices=SECRET)
    assert "$1,075,202 a year" in tab.text("verdicts")
    assert f"shared_prices=USD,{RUBIN}:61.37/system-hour" in json.dumps(tab.slot("narrowing"))
    addresses = re.findall(r'href[=\\": ]+([^"]*)', json.dumps(tab.props("page")))
    assert len(addresses) > 20 and not any("61.37" in address or "shared_prices" in address for address in addresses)
    assert "61.37" not in json.dumps(tab.slot("sources"))


def test_a_link_is_shown_beside_saved_work_and_joins_it_only_when_asked(plan):
    tab = plan(
        f"{QWEN}&headroom=1&shared_prices=USD,{NVIDIA}:36/system-hour", prices=SECRET, applications=applications("A")
    )
    assert "$946,080 a year" in tab.text("headline") and "is untouched" in tab.text("standing")
    assert "Qwen3.6-35B-A3B, 2,000 users" in tab.text("standing")
    assert not tab.text("applications") and tab.store("purchase") is None
    assert [row["users"] for row in download(tab, search=tab.view["search"]).json["applications"]] == ["2000"]
    assert press(tab, "Add this to it").startswith("Added 1 application and 1 quote.")
    kept = tab.store("purchase")
    assert [row["price"] for row in kept["quotes"]] == ["61.37", "36"]
    assert [row.get("headroom") for row in kept["applications"]] == [None, "1"]
    assert "users" not in tab.props("go-to")["data"]["href"]


def test_the_first_change_takes_a_link_in_and_undo_gives_it_back(plan):
    tab = plan(f"{QWEN}&budget=2M&shared_prices=EUR,{NVIDIA}:36/system-hour")
    answer = type_in(tab, "applications", "a1", "users", "4000")
    assert "€1.89M a year, 95% of your budget" in tab.text("headline")
    assert tab.view["search"] == "model=qwen3_6-35b-a3b&min_interactivity=30"
    answer |= type_in(tab, "applications", "a1", "name", "Help ")
    assert not any('"typed"' in id or '"slot":"applications"' in id for id in answer)
    ask(tab, "undo"), ask(tab, "undo")
    assert "€946,080 a year, 47% of your budget" in tab.text("headline")


@pytest.mark.parametrize("store", ["prices", "applications", "purchase"])
@pytest.mark.parametrize(("version", "cause"), [(2, "format version 2"), (None, "damaged")])
def test_a_store_that_cannot_be_used_is_named_and_is_replaced_only_on_request(plan, store, version, cause):
    content = {"format": "endpoints-purchase", "version": version}
    tab = plan(QWEN, **{store: content})
    assert cause in tab.text("notices") and "2 systems" in tab.text("headline")
    assert cause in ask(tab, "add-row", subject="quotes")
    assert "not saved" in open_files(tab, prices_csv=PRICES_CSV.encode())
    assert tab.store(store) == content and tab.store("purchase") in (None, content)
    ask(tab, "clear")
    assert not tab.text("notices") and tab.store(store) != content
    ask(tab, "undo")
    assert tab.store(store) == content


def test_odd_values_are_faults_at_their_cells_and_stay_text(plan):
    rows = [None, {"name": "<img src=x>", "model": "<b>", "users": 5}, {"model": ["kimi-k3"], "users": 1e99}]
    tab = plan(
        prices={"version": 1, "currency": {}, "quotes": {NVIDIA: {"price": "<i>"}, RUBIN: 7}},
        applications={"version": 1, "rows": [*rows, {"name": "half \ud83d", "model": "kimi-k3", "users": "1"}]},
    )
    assert "Not used. Applications, row 3" in tab.text("headline") and "3, Users at once:" in tab.text("headline")
    assert "is not a number" in fault(tab, "quotes", "q1", "price")
    assert not any(re.search("<(img|b|i)[ >]", one["props"].get("markup", "")) for one in components_in(tab.root))
    type_in(tab, "quotes", "q1", "price", "36")
    assert fault(tab, "quotes", "q1", "price") is None


def test_a_second_purchase_starts_from_the_firsts_years(plan):
    quotes = {RUBIN: {"price": "900", "per": "purchase", "years": "4"}, NVIDIA: {"price": "800"}}
    tab = plan(prices={"version": 1, "quotes": quotes})
    type_in(tab, "quotes", "q2", "per", "purchase")
    type_in(tab, "quotes", "q2", "price", "850")
    assert tab.props(field("quotes", "q2", "years"))["value"] == tab.store("purchase")["quotes"][1]["years"] == "4"


def test_undo_goes_back_a_field_or_a_row_at_a_time(plan):
    tab = plan(applications=applications("A", "B"))
    for text in ("C", "Ch", "Chat"):
        type_in(tab, "applications", "a2", "name", text)
    assert ask(tab, "remove-row", subject="applications a1") == "Removed A.Undo"
    type_in(tab, "applications", "a2", "name", "Talk")
    for names in (["Chat"], ["A", "Chat"]):
        ask(tab, "undo")
        assert names_in(tab) == names
    ask(tab, "undo")
    assert tab.props(field("applications", "a2", "name"))["value"] == "B"
    assert ask(tab, "undo") == "There is nothing to undo."


def test_a_removal_that_a_keystroke_overtakes_keeps_both(plan):
    tab = plan(applications=applications("A", "B", "C"))
    tab.props({"asked": "purchase"})["data"] = {"does": "remove-row", "subject": "applications a1"}
    type_in(tab, "applications", "a3", "name", "Chat")
    assert names_in(tab) == ["B", "Chat"]


def test_a_long_table_shows_ten_rows_at_a_time_and_the_plan_holds_them_all(plan):
    tab = plan(applications=applications(*(f"A{n}" for n in range(12))))
    assert "Rows 1–10 of 12" in tab.text("applications") and "12 fleets" in tab.text("headline")
    ask(tab, "add-row", subject="applications")
    assert "Rows 11–13 of 13" in tab.text("applications")


def test_pasted_cells_that_do_not_fit_are_refused_whole(plan):
    tab = plan(applications=applications("Mine"))
    assert "at most 500" in paste(tab, "applications name new", "x\n" * 500)
    assert "only 2 columns" in paste(tab, "applications tokens_per_day a1", "1\t2\t3")
    assert tab.store("purchase") is None


def test_cells_pasted_under_the_pages_own_headings_go_to_those_columns(plan):
    tab = plan()
    paste(tab, "applications name a1", "Model\tHours\tOr tokens a day\tAlternative for\nKimi K3\t22-06\t5M\tNight\n")
    (row,) = tab.store("purchase")["applications"]
    assert (row["tokens_per_day"], row["choice"]) == ("5,000,000", "Night")


def test_a_saved_file_gives_the_same_plan_with_its_assumptions_and_details(plan, priced):
    for name, value in (("headroom", "20"), ("spares", "1"), ("currency", "Euro")):
        type_in(priced, "settings", name, value)
    priced.set({"menu": "export"}, "n_clicks", 1)
    type_in(priced, "settings", "purchase_by", "2099-01-01")
    fresh = plan()
    assert open_files(fresh, mine_json=download(priced, search="margin=7").data) == "Opened “mine.json”.Undo"
    assert fresh.text("verdicts") == priced.text("verdicts") and "€10,091,520 a year" in fresh.text("verdicts")
    assert fresh.store("purchase")["settings"] == priced.store("purchase")["settings"] | {"margin": "7"}


def test_opening_asks_before_it_replaces_unsaved_work(plan, priced):
    file, tab = download(priced).data, plan(applications=applications("Mine"))
    assert "work that you have not saved" in open_files(tab, other_json=file) and tab.store("purchase") is None
    press(tab, "Replace it")
    assert names_in(tab) == ["Chat", "Batch"]
    type_in(tab, "applications", "a1", "name", "Talk")
    assert "not saved" in open_files(tab, other_json=file)
    ask(tab, "saved")
    assert open_files(tab, other_json=file).startswith("Opened")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: text.replace(b'"version": 1', b'"version": 2'), "has format"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_by_name(priced, spoil, cause):
    before = priced.store("purchase")
    assert f"bad.json: {cause}" in open_files(priced, bad_json=spoil(download(priced).data))
    assert priced.store("purchase") == before


def test_tables_add_to_the_purchase_in_one_load_and_currencies_never_mix(plan):
    tab = plan(applications=applications("Mine"))
    said = open_files(tab, apps_csv=APPLICATIONS_CSV.encode(), prices_csv=PRICES_CSV.encode())
    assert "Loaded 3 applications. Loaded 3 quotes." in said and len(names_in(tab)) == 4
    assert "not saved" in open_files(tab, eur_csv=f"curve_id,price,per,currency\n{RUBIN},9,system-hour,EUR".encode())
    assert "your prices and budget in USD are gone" in press(tab, "Replace it")
    assert [row["price"] for row in tab.store("purchase")["quotes"]] == ["9"]


def test_a_table_of_api_prices_adds_no_application(plan):
    said = open_files(plan(), api_csv=b"model,name,input,output\nkimi-k3,An API,0.5,2\n")
    assert said == "Loaded 1 API price.Undo"


def test_what_changed_since_saving_is_shown(plan, priced):
    saved, tab = download(priced).json, plan()
    saved["basis"]["curves"][0]["curve_id"] = "withdrawn"
    open_files(tab, old_json=json.dumps(saved).encode())
    assert "on which Chat and Batch rested, is no longer" in tab.text("standing")


def test_a_removed_own_curve_takes_its_quotes_and_undo_brings_both_back(open_tab, plan, published_client):
    table = b"system,model,concurrency,system_tps,interactivity,ttft_p95_ms\nRig,kimi-k3,8,900,110,9"
    read = published_client.post("/api/upload", data={"files": (io.BytesIO(table), "rig.csv")}).json
    tab = open_tab("/your-curve?model=kimi-k3")
    tab.ask("curves", "add", content=read)
    own = tab.store("curves")["curves"][0]["id"]
    tab.props({"stored": "prices"})["data"] = {"version": 1, "quotes": {own: {"price": "5"}, RUBIN: {"price": "6"}}}
    tab.ask("curves", "remove", subject=own)
    assert [row["curve_id"] for row in download(tab).json["quotes"]] == [RUBIN]
    tab.ask("curves", "undo")
    fresh = plan()
    open_files(fresh, all_json=download(tab).data)
    assert [row["curve_id"] for row in fresh.store("purchase")["quotes"]] == [RUBIN, own]
    assert fresh.store("curves") == tab.store("curves")


def test_explore_ranks_by_the_purchases_quotes(open_tab, priced):
    tab = open_tab("/?model=gpt-oss-120b&rank_by=dollar", purchase=priced.store("purchase"))
    assert "tokens per dollar" in tab.text("headline") and "$4 per accelerator-hour" in tab.text()


def test_a_figure_that_is_not_reported_is_no_failure(plan, published_client):
    table = b"system,model,concurrency,system_tps,interactivity,ttft_p50_ms\nRig,kimi-k3,8,900,110,9"
    read = published_client.post("/api/upload", data={"files": (io.BytesIO(table), "rig.csv")}).json
    tab = plan("model=kimi-k3&users=9&max_ttft=60s", curves={"version": 1, "curves": read["curves"]})
    assert "not reported" in tab.text("fleets") and "never" not in tab.text("fleets")


def test_the_map_is_one_sentence_where_one_system_wins_everywhere(plan):
    assert "at every limit" in plan("model=gpt-oss-120b&users=9&submitter=Google").text("winners")
    assert "at every limit" not in plan("model=kimi-k3&users=9&accelerator=gb300").text("winners")


def test_an_export_says_what_it_left_out_for_a_fault(published_client):
    prices = {"version": 1, "utilization": "0", "quotes": {RUBIN: {"price": "-1"}}}
    stores = {"prices": prices, "applications": {"version": 1, "rows": [{"model": "kimi-k3"}]}}
    for route in ("report.xlsx", "purchase/options.csv"):
        stores["applications"]["rows"] += applications("A")["rows"]
        warnings = published_client.post(f"/export/{route}", json=stores).headers["Export-Warnings"]
        assert all(part in warnings for part in ("1 price with", "1 application with", "utilization is not used"))


def test_explores_report_holds_the_plan_that_the_page_shows(priced):
    type_in(priced, "settings", "spares", "2")
    report = priced.client.post("/export/report.docx?model=kimi-k3", json={"purchase": priced.store("purchase")})
    assert "$15.1M a year" in zipfile.ZipFile(io.BytesIO(report.data)).read("word/document.xml").decode()


def test_a_workbook_opens_as_the_same_purchase(plan, priced):
    type_in(priced, "settings", "share", True)
    tab = plan(applications=applications("Mine"))
    assert "not saved" in open_files(tab, plan_xlsx=download(priced, "workbook.xlsx").data)
    press(tab, "Replace it")
    assert tab.text("verdicts") == priced.text("verdicts") and names_in(tab) == ["Chat", "Batch"]


@pytest.mark.parametrize(("name", "said"), [("prices.csv", "Loaded 4 quotes."), ("plan.xlsx", "3 applications and")])
def test_the_releases_files_open(name, said):
    tab = Tab(create_app(Site(V1 / "catalog.csv")).test_client(), "/plan")
    assert said in open_files(tab, **{name: (V1 / name).read_bytes()})


def test_a_document_needs_an_application_and_a_known_name(plan):
    assert [download(plan(), name).status_code for name in ("memo.pdf", "memo.txt", "purchase.json")] == [400, 404, 200]


def test_quotes_pasted_in_the_pages_own_words_are_read_and_one_at_fault_stays(priced):
    lines = ["System\tPrice\tPer\tPaid\tYears of use\tName", f"{RACK}\t5M\tsystem, to buy\tall day\t5\tBuy"]
    said = paste(priced, "quotes system_id q1", "\n".join([*lines, f"{RACK}\t3\tGPU-hour\tweekly\t\tOdd"]))
    assert "Pasted 2 quotes" in said and "$10M up front" in priced.text("headline")
    assert "“weekly” must be" in fault(priced, "quotes", "q3", "billing")
    per = priced.props(field("quotes", "q3", "per"))
    assert [one["label"] for one in per["options"]] == ["accelerator-hour", "system-hour", "system, to buy"]
    assert per["value"] == per["options"][0]["value"]


def test_a_fault_in_pasted_cells_names_the_pages_column_and_no_file(plan):
    said = paste(plan(), "applications name a1", "Model\tUsers at once\nKimi K3\t5\nKimi K3\t-4\n")
    assert "row 3, column Users at once" in said and ".tsv" not in said


def test_a_new_api_price_is_for_a_model_that_counts_and_is_not_yet_at_fault(priced):
    paste(priced, "applications name new", "Lost\tKimi K3\t1\t\t5")
    press(priced, "Add an API price")
    assert priced.store("purchase")["api_prices"] == [{"id": "p1", "model": "gpt-oss-120b"}]
    assert not fault(priced, "api_prices", "p1", "input") and "Not used" not in priced.text("headline")


def test_a_shared_fleet_that_is_dearer_than_the_api_is_named(priced):
    type_in(priced, "settings", "share", True)
    paste(priced, "api_prices model new", "GPT-OSS 120B\tExample API\t0\t0.60")
    assert "Moving Chat and Batch to an API together" in priced.text("comparisons")
