"""The sheet of applications: the demands that are typed in, the fleet that each gets, and their total."""

from collections.abc import Sequence

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan.application import ALLOWANCES, Entry
from dashboard.analysis.plan.hours import ALL_DAY
from dashboard.analysis.plan.planner import choices
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import HOURS_PER_MONTH
from dashboard.exports.spreadsheet.live.options import FIGURES, RUNNING
from dashboard.exports.spreadsheet.live.table import Block, LiveSheet, SheetRow
from dashboard.exports.spreadsheet.live.terms import (
    AND,
    COUNT,
    COUNTA,
    COUNTIF,
    DIGITS,
    IF,
    INDEX,
    ISNUMBER,
    JOIN,
    LEAST_OF,
    MAX,
    MID,
    MIN,
    MOD,
    NEVER,
    NOT,
    OR,
    ROUND,
    SUM,
    Expression,
    N,
    places,
)
from dashboard.results.models import model_name

_SUMMED = ("systems", "accelerators", "power_kw", "annual_cost", "hourly_cost", "monthly_cost")
_DEMANDS = ("users", "tokens_per_s", "tokens_per_day")
_TYPED = (*_DEMANDS, *ALLOWANCES, "input_per_output")
_UNPRICED = 1e11  # more than any fleet costs an hour


def add_application(plan: LiveSheet, entry: Entry) -> SheetRow:
    one = entry.application
    return plan.add(
        **entry.parameters | dict(one.parameters) | {"model": model_name(entry.query.model or "")},
        **{"name": entry.name, "choice": one.choice, "picked": "yes" if one.picked else None},
        **{"tokens_per_day": one.tokens_per_day, "input_per_output": one.input_per_output},
        load_test=one.load_test,
        hours=None if one.hours == ALL_DAY else one.hours.clock,
        notes=" ".join(portfolio_wording.notes(entry)),
    )


def add_need(workings: LiveSheet, typed: SheetRow, shared: Query) -> SheetRow:
    """The demand in figures that formulas can use. An allowance that is left empty is that of the whole plan."""
    need, hours = workings.add(name=typed.values["name"], key=f"[{typed.number}]"), typed["hours"]
    exported = typed.values.get("headroom") or 0
    each, headroom, spares = (IF(ISNUMBER(typed[key]), typed[key], getattr(shared, key)) for key in ALLOWANCES)
    # A spreadsheet keeps a typed 20% as 0.2.
    headroom = headroom * IF(AND(ISNUMBER(typed["headroom"]), headroom < 1, headroom.ne(exported)), 100, 1)
    need.fill(**{key: IF(hours.eq(""), 0, DIGITS(MID(hours, at, 2))) for key, at in (("start", 1), ("end", 7))})
    start, end = need["start"], need["end"]
    need["length"] = MOD(end - start - 1, 24) + 1
    need.fill(
        in_flight=N(typed["users"]) * each,
        tokens=MAX(N(typed["tokens_per_s"]), N(typed["tokens_per_day"]) / (need["length"] * 3600)),
        margin=1 + headroom / 100,
        spares=spares,
    )
    clock = hours.eq(JOIN(MID(hours, 1, 2), ":00-", MID(hours, 7, 2), ":00"))
    figures = [typed[key] for key in _TYPED]
    sound = AND(
        OR(hours.eq(""), AND(clock, MIN(start, end) >= 0, MAX(start, end) <= 24)),
        COUNT(*figures).eq(COUNTA(*figures)),
        MIN(*figures) >= 0,
        MOD(need["spares"], 1).eq(0),
        each > 0,
        *(OR(typed[key].eq(""), N(typed[key]) > 0) for key in _DEMANDS),
        need["in_flight"] + need["tokens"] > 0,
    )
    need["fault"] = IF(sound, 0, 1)
    return need


def count_alternatives(needs: dict[Entry, SheetRow], held: Sequence[Entry] | None) -> None:
    """Of each choice, the pick counts, else the cheapest. `held` are those that count whatever is typed."""
    slots, block = choices(list(needs)), Block(list(needs.values()))
    for slot, entries in enumerate(slots):
        for need in map(needs.__getitem__, entries):
            merit = ROUND(need["outlay"], 6) + IF(need["priced"] > 0, 0, _UNPRICED)
            need.fill(slot=slot, merit=IF(need["place"] > 0, merit, NEVER))
    for entries in slots:
        picked = [entry for entry in entries if entry.application.picked][:1]
        for entry in entries:
            need = needs[entry]
            if held is not None or picked or len(entries) == 1:
                need["counts"] = int(entry in ((picked or entries) if held is None else held))
                continue
            others = block["slot"].ne(need["slot"])
            dearer = block["merit"] > LEAST_OF(block["merit"] + others * NEVER)
            first = LEAST_OF(places(block["slot"]) + (others + dearer) * NEVER)
            need["counts"] = IF(INDEX(block["key"], first).eq(need["key"]), 1, 0)


def show_fleet(row: SheetRow, need: SheetRow, shared: SheetRow | None, sharers: Sequence[SheetRow]) -> None:
    """A shared fleet stands in the row of the first of its `sharers`. Each has the points of its own hours."""
    counts, served = need["counts"] > 0, need["place"] > 0
    cells: dict[str, Expression] = {key: IF(counts, need[key], "") for key in (*FIGURES, *RUNNING)}
    cells["label"] = IF(counts, IF(served, need["label"], "not served"), "an alternative, not counted")
    lacking = AND(counts, NOT(served))
    if shared:
        (first, *others), together = sharers, shared["together"] > 0
        partners = others[0]["name"] if len(others) == 1 else f"{len(others)} others"
        instead = {key: shared[key] if row is first else "" for key in cells}
        instead["label"] = (
            JOIN(shared["label"], ": the whole fleet, shared with ", partners)
            if row is first
            else JOIN("shares with ", first["name"], ", whose row has the cost")
        )
        instead["sides"] = need["shared_sides"]
        cells = {key: IF(together, instead[key], cell) for key, cell in cells.items()}
        lacking = AND(lacking, NOT(together))
    row.fill(**{key: IF(need["fault"] > 0, "correct this row" * (key == "label"), cell) for key, cell in cells.items()})
    need["unserved"] = IF(lacking, 1, 0)
    row.fill(
        alone=need["annual_cost"], monthly_cost=IF(row["hourly_cost"].eq(""), "", row["hourly_cost"] * HOURS_PER_MONTH)
    )


def fill_total(total: SheetRow, rows: Block, withheld: Expression) -> None:
    """A total is left empty unless every fleet has the figure."""
    fleets = COUNT(rows["systems"])
    for key in _SUMMED:
        total[key] = IF(OR(withheld, fleets.eq(0), COUNT(rows[key]) < fleets), "", SUM(rows[key]))
    total["up_front"] = IF(OR(withheld, COUNT(rows["up_front"]).eq(0)), "", SUM(rows["up_front"]))
    unsure = COUNTIF(rows["at_load"], "unsure") > 0
    total["at_load"] = IF(unsure, "unsure", "")
    total["bound"] = IF(AND(COUNTIF(rows["bound"], "at most") > 0, NOT(unsure)), "at most", "")
    total.looks = {column.key: {"is_total": True} for column in total.table.columns}
