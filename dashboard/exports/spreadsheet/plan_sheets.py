"""The plan as sheets with live formulas, so that a new quote or demand can be typed into the workbook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.at_load import DECIMALS
from dashboard.analysis.plan.fleet import FLOAT_SLACK, Fleet
from dashboard.analysis.plan.portfolio import Entry, Portfolio, Totals
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.rates import HOURS_PER_MONTH, HOURS_PER_YEAR, PRICE_UNITS, Rates
from dashboard.analysis.ranking import wording
from dashboard.exports.citation import cited_standing
from dashboard.exports.document.plan_report import plan_sources
from dashboard.exports.notices import Notices
from dashboard.exports.spreadsheet.cells import HUNDREDTHS, SMALL, TENTHS, WHOLE, Column, Formula, Sheet
from dashboard.exports.spreadsheet.plan_at_load import verdict_formula
from dashboard.results.criteria import all_limits, limit_parameters
from dashboard.results.models import model_name

PLAN, OPTIONS, PRICES = "Plan", "Plan options", "Prices"
_HOW_TO_USE = (
    f"Type quotes into the shaded cells of {PRICES}, and demands into those of {PLAN}: fleets, costs, break-even "
    f"prices and each best system follow. Limits and text are as exported. {OPTIONS} has a row for each measured point "
    "that a price or demand could make the best; of equal fleets, the upper row wins. An empty price is never free."
)
_NO_ACCELERATORS = 1e12  # ranks a fleet after all those that have a count
_MOST_CURVES, _FEWEST_PER_APPLICATION = 1500, 5

_FIGURES = ("systems", "accelerators", "power_kw", "hourly_cost", "monthly_cost")


_FLEET_COLUMNS = (
    Column("bound", "Bound", 8),
    Column("systems", "Systems", 9, WHOLE),
    Column("accelerators", "Accelerators in use", 12, WHOLE),
    Column("power_kw", "Provisioned kW", 12, TENTHS),
    Column("hourly_cost", "Cost an hour ({currency})", 12, HUNDREDTHS),
    Column("monthly_cost", "Cost a month ({currency})", 13, WHOLE),
)
_LIMIT_COLUMNS = {"ttft_percentile": Column("ttft_percentile", "Percentile", 10, "General")} | {
    one.parameter: Column(one.parameter, one.headers[1], 11 if one.is_floor else 10, "General", scale=one.metric.scale)
    for one in all_limits()
}
# The headers of the shaded columns are those of a prices file and of an applications file, so the sheets load again.
PRICE_COLUMNS = (
    Column("label", "System", 36, wraps=True),
    Column("model", "Model", 22),
    Column("price", "Price", 13, SMALL, input=True),
    Column("per", "Per", 16, choices=PRICE_UNITS, input=True),
    Column("years", "Years", 8, "General", input=True),
    Column("electricity", "Electricity (per kWh)", 12, SMALL, input=True),
    Column("utilization", "Utilisation", 11, "0.0%", input=True),
    Column("currency", "Currency", 9),
    Column("per_system", "An hour, each system", 12, SMALL),
    Column("per_accelerator", "An hour, each accelerator", 12, SMALL),
    Column("per_kw", "An hour, each kW", 12, SMALL),
    Column("curve_id", "Curve ID", 58),
)
PLAN_COLUMNS = (
    Column("name", "Application", 26, wraps=True),
    Column("best", "Best system", 34, wraps=True),
    *_FLEET_COLUMNS,
    Column("users", "Users", 10, WHOLE, input=True),
    Column("tokens_per_s", "Tokens per s", 11, WHOLE, input=True),
    Column("requests_per_user", "Requests per user", 9, "General", input=True),
    Column("headroom", "Headroom (%)", 10, "General", input=True),
    Column("spares", "Spares", 8, WHOLE, input=True),
    Column("model", "Model", 22),
    *(_LIMIT_COLUMNS[name] for name in limit_parameters()),
    Column("at_load", "At its load", 10),
    Column("priced", "Options with a cost", 9, WHOLE),
    Column("row", "Best option's place", 9, WHOLE),
    Column("notes", "Notes, as exported", 80, wraps=True),
)
OPTION_COLUMNS = (
    Column("name", "For", 26, wraps=True),
    Column("label", "System", 34, wraps=True),
    *_FLEET_COLUMNS,
    Column("per_million", "Cost per million output tokens ({currency})", 14, SMALL),
    Column("break_even", "Breaks even at ({currency})", 13, SMALL),
    Column("per", "Break-even unit", 16),
    Column("concurrency", "One system: load", 11, WHOLE),
    Column("system_tps", "One system: tokens/s", 11, WHOLE),
    Column("used", "One system: accelerators", 12, WHOLE),
    Column("kw", "One system: kW", 11, HUNDREDTHS),
    Column("each", "One system: cost an hour", 12, SMALL),
    Column("outlay", "Ranked by", 12, HUNDREDTHS),
    Column("load", "Each system runs (load, or tokens/s)", 14, TENTHS),
    Column("at_load", "At that load", 10),
    Column("standing", "Standing", 30),
    Column("curve_id", "Curve ID", 58),
)


@dataclass(frozen=True)
class _Place:
    """A row, or rows, of a sheet. `place["price"]` is that column's address in a formula."""

    sheet: str
    columns: Sequence[Column]
    first: int
    last: int | None = None

    def __getitem__(self, key: str) -> str:
        column = ascii_uppercase[[column.key for column in self.columns].index(key)]
        cells = f"${column}${self.first}" + (f":${column}${self.last}" if self.last else "")
        return f"'{self.sheet}'!{cells}" if self.sheet else cells


def plan_sheets(entries: Sequence[Entry], beside: Sequence[Entry], rates: Rates) -> list[Sheet]:
    """The entries in `beside` are listed below the total row, and are not added to it."""
    most = max(_FEWEST_PER_APPLICATION, _MOST_CURVES // (len(entries) + len(beside)))
    price_rows: dict[Curve, int] = {}
    plan: list[Mapping[str, Any]] = []
    options: list[Mapping[str, Any]] = []
    for entry in (*entries, None, *beside):
        if entry is None:
            plan.append(_total_row([fleet for one in entries if (fleet := one.best)], len(entries)))
            continue
        sizing, fleets = entry.sizing, _candidates(entry.sizing, most) if entry.sizing else []
        contending = sum(contends for _, contends in fleets)
        block = _Place(OPTIONS, OPTION_COLUMNS, len(options) + 2, len(options) + 1 + contending)
        application = _Place(PLAN, PLAN_COLUMNS, len(plan) + 2)
        by_load = sorted(enumerate(fleets, len(options) + 2), key=lambda row: row[1][0].concurrency)
        highest = {fleet.curve: _Place("", OPTION_COLUMNS, row) for row, (fleet, _) in by_load}
        for fleet, contends in fleets:
            assert sizing
            price = _Place(PRICES, PRICE_COLUMNS, price_rows.setdefault(fleet.curve, len(price_rows) + 2))
            here = _Place("", OPTION_COLUMNS, len(options) + 2)
            row = _option_row(sizing, fleet, here, application, price, highest[fleet.curve]) | {"name": entry.name}
            options.append(row if contends else row | {"outlay": None})
        plan.append(_plan_row(entry, replace(application, sheet=""), block, [f for f, contends in fleets if contends]))
    prices = [_price_row(curve, rates, row) for curve, row in price_rows.items()]
    sheets = ((PLAN, PLAN_COLUMNS, plan, 1), (PRICES, PRICE_COLUMNS, prices, 1), (OPTIONS, OPTION_COLUMNS, options, 2))
    return [
        Sheet.of(name, [c._replace(header=c.header.format(currency=rates.currency)) for c in columns], rows, frozen)
        for name, columns, rows, frozen in sheets
    ]


def plan_notes(plan: Portfolio | None, notices: Notices) -> list[tuple[str, str]]:
    """Rows for a sheet of notes."""
    results = [portfolio_wording.summary(plan), *portfolio_wording.overview(plan)] if plan else []
    return [
        *(("Plan, as exported", text) for text in results),
        ("Plan: how to use it", _HOW_TO_USE),
        ("Plan: assumptions", f"{plan_wording.ASSUMPTIONS} {notices.derived}"),
        *(("Plan: sources", text) for text in (plan_sources(plan, notices, _FEWEST_PER_APPLICATION) if plan else ())),
    ]


def _candidates(sizing: Sizing, most: int) -> list[tuple[Fleet, bool]]:
    """Each with whether it may be the best: own curves may not, and come last."""
    guests = int(sizing.selection.own.sum())
    found = [fleet for place in range(min(sizing.count, most + guests)) for fleet in sizing.alternatives(place)]
    comparable = ((fleet, sizing.contends(fleet)) for fleet in found if not sizing.is_apart(fleet))
    return sorted(comparable, key=lambda pair: not pair[1])


def _price_row(curve: Curve, rates: Rates, row: int) -> dict[str, Any]:
    at, quote = _Place("", PRICE_COLUMNS, row), rates.quotes.get(curve.id)
    price, per, years = at["price"], at["per"], at["years"]
    usable = f'AND(N({price})>0,OR({per}="system-hour",{per}="accelerator-hour",AND({per}="purchase",N({years})>0)))'
    parts = {
        "per_system": f'IF({per}="purchase",{price}/({years}*{HOURS_PER_YEAR}),IF({per}="system-hour",{price},0))',
        "per_accelerator": f'IF({per}="accelerator-hour",{price},0)',
        "per_kw": f'IF({per}="purchase",MAX(0,N({at["electricity"]})),0)',
    }
    shared = Formula(_Place("", PRICE_COLUMNS, 2)["utilization"], rates.utilization)
    return {
        "label": wording.named(curve),
        "model": model_name(curve.head.model),
        "curve_id": curve.id,
        "currency": rates.currency,
        "utilization": rates.utilization if row == 2 else shared,
        **(quote._asdict() if quote else {"per": "system-hour"}),
        **{key: Formula(f'IF({usable},{text},"")', quote and getattr(quote.rate, key)) for key, text in parts.items()},
    }


def _option_row(
    sizing: Sizing, fleet: Fleet, at: _Place, need: _Place, price: _Place, highest: _Place
) -> dict[str, Any]:
    point, systems, used, kw, each = sizing.point(fleet), at["systems"], at["used"], at["kw"], at["each"]
    by_users = f"N({need['users']})*{need['requests_per_user']}/{at['concurrency']}"
    load = f"MAX({by_users},N({need['tokens_per_s']})/{at['system_tps']})*(1+N({need['headroom']})/100)"
    per_system, per_accelerator, per_kw = price["per_system"], price["per_accelerator"], price["per_kw"]
    dropped, kept = f'{at["at_load"]}="dropped"', fleet.running.verdict != "dropped"
    if not kept:
        fleet = fleet._replace(system_hourly_cost=None)
    tokens, in_flight = f"N({need['tokens_per_s']})", f"N({need['users']})*{need['requests_per_user']}"
    by_tokens = f"{tokens}/{at['system_tps']}>{by_users}"
    verdicts = ",".join(verdict_formula(sizing, fleet.curve, at["load"], by_tokens=one) for one in (True, False))
    unknown = f'OR({per_system}="",AND(N({per_accelerator})>0,N({used})=0),{dropped})'
    accelerators = f"IF(N({used})>0,{at['accelerators']},{_NO_ACCELERATORS:.0f}+{systems})"
    by_cost = f'IF({each}="","",ROUND({at["hourly_cost"]},9))'
    outlay = fleet.hourly_cost if sizing.by_cost else fleet.accelerators or _NO_ACCELERATORS + fleet.systems
    cost_of_one = f"{per_system}+{per_accelerator}*N({used})+{per_kw}*N({kw})"
    bounded = f'{at["at_load"]}="meets",{highest["at_load"]}<>"dropped"'
    formulas: dict[str, tuple[str, str | float | None]] = {
        "systems": (f"MAX(1,ROUNDUP({load}*(1-{FLOAT_SLACK:G}),0))+N({need['spares']})", fleet.systems),
        "load": (
            f"ROUND(IF({by_tokens},{tokens},{in_flight})/({systems}-N({need['spares']})),{DECIMALS})",
            fleet.running.load,
        ),
        "at_load": (f"IF({by_tokens},{verdicts})", fleet.running.verdict),
        "bound": (
            f'IF(AND({systems}-N({need["spares"]})>1,{bounded}),"at most","")',
            "at most" if fleet.at_most else "",
        ),
        "accelerators": (f'IF(ISNUMBER({used}),{systems}*{used},"")', fleet.accelerators),
        "power_kw": (f'IF(ISNUMBER({kw}),{systems}*{kw},"")', fleet.power_kw),
        "each": (f'IF({unknown},"",{cost_of_one})', fleet.system_hourly_cost),
        "hourly_cost": (f'IF({each}="","",{systems}*{each})', fleet.hourly_cost),
        "monthly_cost": (f'IF({each}="","",{at["hourly_cost"]}*{HOURS_PER_MONTH})', fleet.monthly_cost),
        "per_million": (
            f'IF({each}="","",{each}/({at["system_tps"]}*3600*{price["utilization"]})*1000000)',
            sizing.rates.per_million_tokens(fleet.system_hourly_cost, fleet.system_tps),
        ),
        "outlay": (f'IF({dropped},"",IF({need["priced"]}>0,{by_cost},{accelerators}))', outlay if kept else None),
        "per": (f'IF({per_system}="","system-hour",{price["per"]})', fleet.per),
        "break_even": (_break_even(at, need, price), fleet.break_even),
    }
    if not sizing.ends_early(fleet):
        del formulas["bound"]
    return {key: Formula(*formula) for key, formula in formulas.items()} | {
        "label": wording.named(fleet.curve),
        "concurrency": fleet.concurrency,
        "system_tps": fleet.system_tps,
        "used": point.accelerators_used,
        "kw": point.power_kw,
        "standing": cited_standing(fleet.curve),
        "curve_id": fleet.curve.id,
    }


def _break_even(at: _Place, need: _Place, price: _Place) -> str:
    share, per, per_kw = f"{need['hourly_cost']}/{at['systems']}", at["per"], price["per_kw"]
    bought = f"MAX(0,({share}-{per_kw}*N({at['kw']}))*{price['years']}*{HOURS_PER_YEAR})"
    by_unit = f'IF({per}="purchase",{bought},IF({per}="accelerator-hour",{share}/{at["used"]},{share}))'
    lacking = f'AND({per}<>"system-hour",{at["each"]}="")'
    return f'IF(OR({need["priced"]}=0,{at["label"]}={need["best"]},{lacking},{at["at_load"]}="dropped"),"",{by_unit})'


def _plan_row(entry: Entry, at: _Place, options: _Place, fleets: Sequence[Fleet]) -> dict[str, Any]:
    best, notes = entry.best, " ".join(portfolio_wording.notes(entry))
    row = entry.parameters | {"name": entry.name, "model": model_name(entry.query.model or ""), "notes": notes}
    if best is None:
        return row | {"best": "not served", "priced": 0}
    chosen = {"best": ("label", wording.named(best.curve)), "bound": ("bound", "at most" if best.at_most else "")}
    chosen["at_load"] = ("at_load", best.running.verdict)
    results = chosen | {key: (key, getattr(best, key)) for key in _FIGURES}
    looked_up = {key: Formula(f"INDEX({options[of]},{at['row']})", value) for key, (of, value) in results.items()}
    looked_up["bound"] = looked_up["bound"]._replace(text=f"T({looked_up['bound'].text})")
    for key, formula in looked_up.items():
        otherwise = "not served" if key == "best" else ""
        looked_up[key] = formula._replace(text=f'IF({at["row"]}=0,"{otherwise}",{formula.text})')
    priced = Formula(
        f"COUNT({options['each']})", sum(bool(f.hourly_cost) and f.running.verdict != "dropped" for f in fleets)
    )
    place = Formula(f"IFERROR(MATCH(MIN({options['outlay']}),{options['outlay']},0),0)", 1)
    return row | looked_up | {"priced": priced, "row": place}


def _total_row(fleets: Sequence[Fleet], count: int) -> dict[str, Any]:
    """A total is left empty unless every served application has the figure."""
    above, totals = _Place("", PLAN_COLUMNS, 2, count + 1), Totals(fleets)
    row: dict[str, Any] = {
        key: Formula(f'IF(COUNT({above[key]})=COUNT({above["systems"]}),SUM({above[key]}),"")', totals.sum(key).value)
        for key in _FIGURES
    }
    bounded = f'AND(COUNTIF({above["bound"]},"at most")>0,COUNTIF({above["at_load"]},"unsure")=0)'
    bound = Formula(f'IF({bounded},"at most","")', "at most" if totals.at_most else "")
    return row | {"name": "Total", "bound": bound, "notes": "Empty where a served application lacks the figure."}
