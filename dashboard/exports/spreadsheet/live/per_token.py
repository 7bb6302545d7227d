"""The sheets of API prices, and of each application against them."""

from collections.abc import Sequence
from dataclasses import replace

from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.at_load import DECIMALS
from dashboard.analysis.plan.per_token import ApiPrice, Comparison
from dashboard.analysis.query.rates import DAYS_PER_YEAR
from dashboard.exports.spreadsheet.live.at_load import find_sides, verdict
from dashboard.exports.spreadsheet.live.prices import CORRECT
from dashboard.exports.spreadsheet.live.table import Block, LiveSheet, SheetRow
from dashboard.exports.spreadsheet.live.terms import (
    AND,
    COUNT,
    COUNTA,
    IF,
    ISNUMBER,
    LEAST_OF,
    MAX,
    MIN,
    MOST_OF,
    NEVER,
    OR,
    ROUND,
    SUM,
    Expression,
    N,
    part_of,
    places,
)
from dashboard.results.models import model_name


def add_api_price(table: LiveSheet, row_id: str, model: str, price: ApiPrice | None, currency: str) -> SheetRow:
    row = table.add(**(price._asdict() if price else {}) | {"model": model_name(model)}, id=row_id, currency=currency)
    figures = (row["input"], row["output"])
    whole = AND(COUNT(*figures).eq(2), N(row["input"]) >= 0, N(row["output"]) > 0)
    row["check"] = IF(OR(COUNTA(*figures).eq(0), whole), "", CORRECT)
    return row


def compare(
    table: LiveSheet, entry: Entry, typed: SheetRow, need: SheetRow, price: SheetRow, adds: Expression | None
) -> SheetRow:
    """`adds` is what it adds to a shared fleet: empty while it shares none, and a text if that is not worked out."""
    unstated = replace(entry, application=entry.application._replace(input_per_output=None))
    of_benchmark = Comparison(unstated, ApiPrice("", "", 0, 0), None, None).input_per_output
    stated, seconds = typed["tokens_per_day"], need["length"] * 3600
    given = AND(price["check"].eq(""), ISNUMBER(price["output"]), need["fault"].eq(0))
    lacking = IF(need["fault"] > 0, "correct its row", "no price yet")
    row = table.add(name=entry.name, api=IF(given, IF(price["name"].eq(""), "API", price["name"]), lacking))
    row["ratio"] = IF(ISNUMBER(typed["input_per_output"]), typed["input_per_output"], of_benchmark or "")
    drawn = IF(need["place"] > 0, need["in_flight"] * need["system_tps"] / need["concurrency"], 0)
    volume = IF(N(stated) > 0, stated, MAX(drawn, need["tokens"]) * seconds)
    known = AND(given, OR(ISNUMBER(row["ratio"]), N(price["input"]).eq(0)))
    row.fill(
        per_million=IF(known, price["output"] + price["input"] * N(row["ratio"]), ""),
        volume=IF(volume > 0, volume, ""),
        basis=IF(N(stated) > 0, "stated", "assumed"),
        fleet_cost=IF(need["fault"] > 0, "", need["annual_cost"]),
        adds=adds,
    )
    each, own = row["per_million"], row["fleet_cost"]
    row["annual_cost"] = IF(COUNT(each, row["volume"]).eq(2), row["volume"] * DAYS_PER_YEAR * each / 1e6, "")
    row["break_even"] = IF(COUNT(each, own).eq(2), own / DAYS_PER_YEAR / each * 1e6, "")
    fleet = IF(row["adds"].eq(""), own, row["adds"])
    cheaper = IF(row["annual_cost"] < fleet, "API", "fleet")
    row["cheaper"] = IF(AND(ISNUMBER(row["annual_cost"]), ISNUMBER(fleet)), cheaper, "")
    return row


def compare_whole(table: LiveSheet, fleet: SheetRow, members: Sequence[Sequence[SheetRow]]) -> None:
    """A shared fleet against all its applications on their cheapest APIs. `members` are their rows of this table."""
    bills = [Block(rows)["annual_cost"] for rows in members]
    shares = fleet["together"] > 0
    row = table.add(name=f"{fleet.values['name']}: the whole shared fleet", api="the cheapest for each")
    row.fill(
        annual_cost=IF(AND(shares, *(COUNT(one) > 0 for one in bills)), SUM(*(MIN(one) for one in bills)), ""),
        fleet_cost=IF(shares, fleet["annual_cost"], ""),
    )
    bill, own = row["annual_cost"], row["fleet_cost"]
    row["cheaper"] = IF(COUNT(bill, own).eq(2), IF(bill < own, "API", "fleet"), "")


def judge_break_even(row: SheetRow, need: SheetRow, points: Block) -> None:
    """What the measurements say of the application's own fleet at that volume."""
    row["load"] = ROUND(N(row["break_even"]) / (need["length"] * 3600) / MAX(1, N(need["working"])), DECIMALS)
    chosen, place = points["curve_id"].eq(need["curve_id"]), places(points["curve_id"])
    row["last"] = MAX(1, MOST_OF(chosen * place))
    row["first"] = IF(need["place"] > 0, LEAST_OF(place + points["curve_id"].ne(need["curve_id"]) * NEVER), 1)
    axis, meets = (part_of(points[key], row["first"], row["last"]) for key in ("system_tps", "meets"))
    find_sides(row, lambda search: search(axis))
    beyond = row["load"] * need["margin"] > N(need["system_tps"])
    row["there"] = IF(row["break_even"].eq(""), "", IF(beyond, "too small", verdict(row, meets)))
