"""The workbook against the plan: as it is exported, and as LibreOffice calculates it before and after typing."""

import io
import random
import subprocess

import openpyxl
import pytest

from dashboard.analysis.plan.purchase import PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query
from dashboard.exports.formats import export
from dashboard.exports.job import Job
from dashboard.exports.notices import configured_notices
from dashboard.exports.spreadsheet.plan_files import load_applications, load_prices
from dashboard.exports.spreadsheet.purchase_workbook import purchase_workbook
from dashboard.web.stores.purchase import open_purchase
from tests.analysis.plan.test_purchase_properties import Case
from tests.builders import curve, results_of
from tests.exports.reopen import records
from tests.plans import API, BATCH, BUY, CHAT, RACK, RESERVED, purchase_of

YEAR = "Cost a year (USD)"
DAY_AND_NIGHT = ([CHAT | {"input_per_output": 4}, BATCH | {"input_per_output": 4}], [RESERVED], [API])


def exported(purchase, results):
    return purchase_workbook(Review(purchase, results), configured_notices())


def opened(content, *, values=True):
    return openpyxl.load_workbook(io.BytesIO(content), data_only=values)


def summary(book):
    return {item: now for item, now, *_ in book["Plan summary"].values}


def put(book, sheet, number, cells):
    headers = [cell.value for cell in book[sheet][1]]
    for header, value in cells.items():
        book[sheet].cell(number, headers.index(header) + 1).value = value


def put_setting(book, item, value):
    next(row for row in book["Plan summary"] if row[0].value == item)[1].value = value


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def recalculated(books, folder):
    """Saving with openpyxl drops every stored result, so LibreOffice has to calculate them all."""
    files = [folder / f"{place}.xlsx" for place in range(len(books))]
    for book, file in zip(books, files, strict=True):
        book.save(file)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run([*convert, *files], check=True, capture_output=True)
    return [(folder / "out" / file.name).read_bytes() for file in files]


def random_purchase(seed, count=None, **settings):
    case, draw = Case(seed, count), random.Random(seed)
    rows = [row | ({"tokens_per_s": draw.randint(500, 9000)} if draw.random() < 0.3 else {}) for row in case.rows]
    bought = {"system_id": "b box", "price": draw.randint(5, 20) * 1e5, "per": "purchase", "years": 4}
    quotes = [*case.quotes, bought | {"electricity": 0.1}] if seed % 7 else []
    api = [{"model": "fable", "input": 0.2, "output": draw.choice((0.5, 2, 8))}]
    return purchase_of(rows, quotes, api, budget=draw.randint(1, 9) * 1e6, **settings), case.results


def assert_shows(book, plan):
    now, totals = summary(book), plan.totals
    figures = (totals.annual_cost, totals.three_year_cost, totals.systems or None, totals.power_kw)
    items = (YEAR, "Cost over three years (USD)", "Systems", "Provisioned power (kW)")
    assert [now[item] for item in items] == pytest.approx([figure or "not known" for figure in figures])
    assert now["Due up front (USD)"] == (totals.up_front or (0 if totals.annual_cost else "not known"))
    assert (now["Against the budget"] or None, now["Against the cap"] or None) == (
        plan.against_budget,
        plan.against_cap,
    )
    assert (now["Fleets that may miss your limits"], now["Applications not served"]) == (
        totals.unsure,
        len(plan.unserved),
    )
    rows, against = (
        {row[key]: row for row in records(book[name])}
        for name, key in (("Plan", "Application"), ("Against an API", "For"))
    )
    for order in plan.orders:
        row, fleet = rows[order.entries[0].name], order.fleet
        assert row["Best system"].startswith(fleet.curve.label)
        assert (row["Systems"], row["At its load"]) == (fleet.systems, fleet.running.verdict)
        assert (row["Bound"] == "at most") == fleet.at_most
        assert row["Full, in its busiest hour"] == pytest.approx(max(order.fullness))
    whole = [row for name, row in against.items() if name.endswith("shared fleet") and row["Cheaper"] == "API"]
    assert sorted(row["API, a year (USD)"] for row in whole) == pytest.approx(
        sorted(b for _, b in plan.dearer_than_api)
    )
    for entry, (one,) in plan.comparisons.items():
        row = against[entry.name]
        found = [row[key] or None for key in ("API, a year (USD)", "Own fleet breaks even at (tokens a day)")]
        assert found == pytest.approx([one.annual_cost, one.break_even])
        assert (row["Cheaper"] or "").lower() == (one.cheaper or "")
        assert (row["The fleet at that load"] or "").replace("too small", "beyond") == (one.at_break_even or "")


def assert_same_cells(theirs, ours):
    for sheet in ours:
        for number, rows in enumerate(zip(theirs[sheet.title].values, sheet.values, strict=False), 1):
            found, expected = ([cell if cell != "" else None for cell in row] for row in rows)
            assert found == pytest.approx(expected), (sheet.title, number)


@pytest.mark.parametrize("seed", range(24))
def test_as_exported_it_shows_the_plan_and_opens_as_the_same_purchase(seed):
    purchase, results = random_purchase(seed, share=seed % 4 > 0)
    if seed % 2 and (drawn := Review(purchase, results).plan.totals.power_kw):
        purchase = purchase.with_settings(power_cap=round(drawn * 0.8))
    review, content = Review(purchase, results), exported(purchase, results)
    assert_shows(opened(content), review.plan)
    assert open_purchase(content, "plan.xlsx", results) == (review.saved(), [])


def retype(book, draw):
    for number in range(2, book["Plan"].max_row):
        demand = draw.choice(({"Users": draw.randint(5, 400)}, {"Tokens per day": draw.randint(1, 300) * 1e6}))
        hours = f"{draw.randrange(24):02}:00-{draw.randint(1, 24):02}:00"
        put(book, "Plan", number, demand | {"Hours": hours, "Spares": draw.choice((None, 1))})
    for number in range(2, book["Prices"].max_row + 1):
        if draw.random() < 0.5:
            terms = {"Per": "system-hour", "Billing": draw.choice(("always", "when-used"))}
            put(book, "Prices", number, terms | {"Price": draw.choice((None, draw.randint(1000, 6000) / 100))})
    put(book, "API prices", 2, {"Output (per million tokens)": 1.125})
    put_setting(book, "Budget a year (USD)", draw.randint(1, 9) * 1e6)


def test_libreoffice_gives_the_plan_before_and_after_typing(tmp_path):
    """Two applications can share in one way only, so what was exported does not hold the edited sheet back."""
    sharing = (random_purchase(seed, 2, share=True) for seed in range(1, 60) if seed % 3)
    pairs = [one for one in sharing if Review(*one).plan.plan.shares][:6]
    cases = [*pairs, *(random_purchase(seed) for seed in (0, 3, 4, 6)), random_purchase(5, 4, share=True)]
    contents = [exported(*case) for case in cases]
    edited = [opened(content, values=False) for content in contents[:-1]]
    for seed, book in enumerate(edited):
        retype(book, random.Random(seed))
    found = recalculated([*edited, *(opened(content, values=False) for content in contents)], tmp_path)
    assert len(pairs) == 6
    for content, theirs in zip(contents, found[len(edited) :], strict=True):
        assert_same_cells(opened(theirs), opened(content))
    for (purchase, results), theirs in zip(cases[:-1], found, strict=False):
        review = Review(open_purchase(theirs, "plan.xlsx", results)[0], results)
        assert not review.faults and review.purchase.applications != purchase.applications
        assert_shows(opened(theirs), review.plan)


def test_a_buyer_types_into_the_workbook_of_a_chat_and_a_batch(published, tmp_path):
    apart, shared = (exported(purchase_of(*DAY_AND_NIGHT, budget="3M", share=on), published) for on in (False, True))
    alone = exported(purchase_of([CHAT], [RESERVED]), published)
    books = [opened(content, values=False) for content in (apart, shared, alone, shared, shared, shared)]
    empty = next(
        at for at, row in enumerate(records(books[2]["Prices"]), 2) if row["System"] == RACK and not row["Price"]
    )
    quote = {"Price": 6, "Per": "accelerator-hour", "Billing": "when-used", "Power (kW)": 150}
    put(books[2], "Prices", empty, quote)
    put_setting(books[2], "Power cap (kW)", 100)
    put(books[3], "Plan", 2, {"Users": "3k"})
    put(books[4], "Plan", 2, {"Hours": "8-20"})
    put(books[5], "Prices", 2, {"Per": "purchase"})
    found = [opened(content) for content in recalculated(books, tmp_path)]
    assert_same_cells(found[1], opened(shared))
    assert [(now[YEAR], now["Against the budget"]) for now in map(summary, found)] == [
        (5_045_760, "over"),
        (2_522_880, "within"),
        (1_892_160, None),
        *[("not known", "unknown")] * 3,
    ]
    assert [round(summary(book)["Share of the budget"], 2) for book in found[:2]] == [1.68, 0.84]
    assert summary(found[2])["Against the cap"] == "over" and "over the cap" in found[2]["Plan summary"]["D2"].value
    assert "Kept as exported: which applications may share" in found[1]["Plan summary"]["D2"].value
    batch = records(found[0]["Against an API"])[1]
    headers = ("API, per million output tokens (USD)", "Own fleet breaks even at (tokens a day)", "API, a year (USD)")
    assert [batch[header] for header in headers] == pytest.approx([1.2, 5.76e9, 876_000])


def test_a_curve_with_no_fleet_as_exported_serves_a_demand_that_is_typed_in(tmp_path):
    """The curve ends within the limits, but misses them at 55 and 70."""
    waits = ((55, 900), (70, 900), (90, 100), (100, 100))
    results = results_of(curve("A", *((50, 10 * at, wait, {"concurrency": at}) for at, wait in waits)))
    content = exported(purchase_of([{"model": "fable", "max_ttft": 500, "users": 120}]), results)
    expected = {120: (None,) * 3, 95: (1, "meets", None), 190: (2, "meets", "at most"), 160: (2, "unsure", None)}
    books = [opened(content, values=False) for _ in expected]
    for book, users in zip(books, expected, strict=True):
        put(book, "Plan", 2, {"Users": users})
    for theirs, figures in zip(recalculated(books, tmp_path), expected.values(), strict=True):
        for row in records(opened(theirs)["Plan"]):
            assert (row["Systems"], row["Bound"]) == figures[::2]
        assert records(opened(theirs)["Plan"])[0]["At its load"] == figures[1]


def test_the_verdict_and_the_points_either_side_stand_beside_the_fleet(published):
    book = opened(exported(purchase_of([CHAT | {"max_ttft": 600}]), published))
    for name in ("Plan", "Plan options"):
        assert [cell.value for cell in book[name][1][2:4]] == ["Systems", "At its load"]
    sides = [
        row["Measured either side of its load"]
        for row in records(book["Plan options"])
        if row["At its load"] == "dropped"
    ]
    assert any("868 ms" in text and "980 ms" in text for text in sides)
    shaded = [[cell.fill.fill_type for cell in row].count("solid") for row in book["Plan"].iter_rows(min_row=2)]
    assert shaded == [8, 0]


def test_one_load_gives_back_what_the_sheets_do_not_show_and_what_was_typed(published):
    odd = {"name": '=HYPERLINK("x")', "model": CHAT["model"], "users": "1.5k"}
    rows = [CHAT, {"name": "At fault", "model": CHAT["model"], "users": "-3"}, odd, BATCH]
    purchase = purchase_of(
        rows, [RESERVED, {"system_id": "Unknown", "price": 1}], share=True, title="Fictional _x0041_"
    )
    book = opened(exported(purchase, published), values=False)
    assert book["Plan"]["A3"].data_type == "s"
    put(book, "Plan", 2, {"Users": 4000})
    book["Plan"].delete_rows(4)
    put(book, "API prices", 2, {"Input (per million tokens)": 0.15, "Output (per million tokens)": 0.6})
    put_setting(book, "Utilisation", 0.8)
    found, problems = open_purchase(saved(book), "plan.xlsx", published)
    expected = purchase.with_cells("applications", "a1", users=4000).without("applications", "a4")
    assert (found.applications, found.quotes, problems) == (expected.applications, purchase.quotes, [])
    assert found.settings == purchase.settings | {"utilization": "80"}
    assert [price.output for price in Review(found, published).api_prices] == [0.6]
    book["Saved purchase"]["B2"] = "{"
    with pytest.raises(PurchaseError, match=r"plan\.xlsx: .* is damaged"):
        open_purchase(saved(book), "plan.xlsx", published)


def test_a_report_opens_without_its_own_demand_as_an_application_and_without_curves(published):
    review = Review(purchase_of(*DAY_AND_NIGHT), published)
    query = Query.parse({"model": CHAT["model"], "users": 77, "headroom": 20, "share": True})
    job = Job.of(published, query, review.rates, review.applications)
    content = export(job, "report.xlsx").content
    purchase, problems = open_purchase(content, "report.xlsx", published)
    assert ([row["name"] for row in purchase.applications], purchase.curves, problems) == (["Chat", "Batch"], None, [])
    totals = (Review(purchase, published).plan.totals.annual_cost, summary(opened(content))[YEAR])
    assert totals == (job.portfolio.totals.annual_cost,) * 2
    assert [one.name for one in load_applications(content, "report.xlsx").applications] == ["Chat", "Batch"]
    assert load_prices(content, "report.xlsx", published)[1] == []


def test_a_shared_fleet_is_called_whole_and_each_application_has_its_own_points(published):
    rows = [CHAT | {"users": 9000}, BATCH | {"tokens_per_day": "12 billion"}]
    book = opened(exported(purchase_of(rows, [BUY], share=True), published))
    chat, batch = (row["Measured either side of its load"] for row in records(book["Plan"])[:2])
    assert [[line.split()[1] for line in text.splitlines()] for text in (chat, batch)] == [
        ["3,840", "22,528"],
        ["1,024", "3,840"],
    ]
    notes = {item: note for item, *_, note in book["Plan summary"].values}
    assert notes["Chat"].endswith("the whole fleet, shared with Batch") and summary(book)["Due up front (USD)"] == 11e6


def test_a_quote_that_was_at_fault_withholds_the_verdict(published):
    book = opened(exported(purchase_of([CHAT], [RESERVED | {"price": "4.1O"}, BUY], budget="3M"), published))
    assert summary(book)["Against the budget"] == "unknown"


def test_a_headroom_that_is_typed_as_a_percentage_counts_as_one(published, tmp_path):
    purchases = (purchase_of([CHAT | {"users": 21_000, "headroom": own}], [RESERVED]) for own in ("", "", "", "0.2"))
    books = [opened(exported(purchase, published), values=False) for purchase in purchases]
    put(books[1], "Plan", 2, {"Headroom (%)": 20})
    put(books[2], "Plan", 2, {"Headroom (%)": 0.2})
    files = recalculated(books, tmp_path)
    assert [summary(opened(content))["Systems"] for content in files] == [1, 2, 2, 1]
    read = [open_purchase(content, "plan.xlsx", published)[0].applications[0].get("headroom") for content in files]
    assert read == [None, "20", "20", "0.2"]
