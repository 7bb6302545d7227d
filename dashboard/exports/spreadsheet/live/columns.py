"""The columns of the plan's sheets. Those that are typed into have the headers of the files that hold them."""

from dashboard.analysis.query.rates import BILLINGS, PRICE_UNITS
from dashboard.exports.spreadsheet.cells import HUNDREDTHS, SMALL, TENTHS, WHOLE, Column
from dashboard.results.criteria import all_limits, limit_parameters

SUMMARY, PLAN, PRICES, API_PRICES, API = "Plan summary", "Plan", "Prices", "API prices", "Against an API"
OPTIONS, WORKINGS, POINTS, HOURS = "Plan options", "Plan workings", "Plan points", "Shared hours"
ROW_ID = Column("id", "Row ID", 8)
_PLAIN = "General"


def _figures(**headers: str) -> list[Column]:
    return [Column(key, header, 13, _PLAIN) for key, header in headers.items()]


_FOR, _SYSTEM = Column("name", "For", 18, wraps=True), Column("label", "System", 28, wraps=True)
_CURVE, _MODEL = Column("curve_id", "Curve ID", 58), Column("model", "Model", 18)
_SIZE = (
    Column("systems", "Systems", 8, WHOLE),
    Column("at_load", "At its load", 9),
    Column("bound", "Bound", 7),
    Column("accelerators", "Accelerators in use", 12, WHOLE),
    Column("power_kw", "Provisioned kW", 11, TENTHS),
    Column("annual_cost", "Cost a year ({currency})", 12, WHOLE),
)
_RUNNING = (
    Column("full", "Full, in its busiest hour", 9, "0%"),
    Column("sides", "Measured either side of its load", 70, wraps=True),
)
_LOAD = Column("load", "Each system runs (load, or tokens/s)", 13, TENTHS)
_HOURLY = Column("hourly_cost", "Cost an hour ({currency})", 10, HUNDREDTHS)
_UP_FRONT = Column("up_front", "Due up front ({currency})", 12, WHOLE)
_MONTHLY = Column("monthly_cost", "Cost a month ({currency})", 11, WHOLE)
_POINT = (Column("concurrency", "One system: load", 11, WHOLE), Column("system_tps", "One system: tokens/s", 11, WHOLE))
_SIDES = _figures(below="Point below", above="Point above")
_LIMITS = {"ttft_percentile": Column("ttft_percentile", "Percentile", 10, _PLAIN)} | {
    one.parameter: Column(one.parameter, one.headers[1], 10, _PLAIN, scale=one.metric.scale) for one in all_limits()
}

SUMMARY_COLUMNS = (
    Column("item", "The purchase", 36, wraps=True),
    Column("now", "Now", 20, WHOLE),
    Column("exported", "As exported", 16, WHOLE),
    Column("note", "Notes", 74, wraps=True),
)
PLAN_COLUMNS = (
    Column("name", "Application", 18, wraps=True),
    Column("label", "Best system", 28, wraps=True),
    *_SIZE,
    *_RUNNING,
    Column("users", "Users", 9, WHOLE, input=True),
    Column("tokens_per_s", "Tokens per s", 9, WHOLE, input=True),
    Column("tokens_per_day", "Tokens per day", 15, WHOLE, input=True),
    Column("hours", "Hours", 11, input=True, prompt="Whole hours, as 08:00-20:00. Empty is all day."),
    Column("requests_per_user", "Requests per user", 9, _PLAIN, input=True),
    Column("headroom", "Headroom (%)", 10, _PLAIN, input=True, prompt="Type 20 for 20%, and 150 for 150%."),
    Column("spares", "Spares", 7, WHOLE, input=True),
    Column("input_per_output", "Input per output", 8, _PLAIN, input=True),
    _MODEL,
    *(_LIMITS[name] for name in limit_parameters()),
    Column("choice", "Choice", 10),
    Column("picked", "Picked", 7),
    Column("load_test", "Load test", 20),
    Column("alone", "On its own, a year ({currency})", 12, WHOLE),
    Column("quote", "Price used", 30, wraps=True),
    _HOURLY,
    _MONTHLY,
    _UP_FRONT,
    _LOAD,
    Column("notes", "Notes, as exported", 160),
    ROW_ID,
)
PRICE_COLUMNS = (
    _SYSTEM._replace(width=32),
    Column("covers", "Covers", 18, wraps=True),
    Column("price", "Price", 12, SMALL, input=True),
    Column("per", "Per", 15, choices=PRICE_UNITS, input=True),
    Column("years", "Years", 6, _PLAIN, input=True),
    Column("electricity", "Electricity (per kWh)", 10, SMALL, input=True),
    Column("billing", "Billing", 10, choices=BILLINGS, input=True),
    Column("power_kw", "Power (kW)", 8, _PLAIN, input=True, prompt="For one system. Used where none is published."),
    Column("name", "Quote name", 16, input=True),
    Column("currency", "Currency", 9),
    Column("check", "Check", 10),
    Column("utilization", "Utilisation", 11, "0.0%"),
    Column("per_system", "An hour, each system", 12, SMALL),
    Column("per_accelerator", "An hour, each accelerator", 12, SMALL),
    Column("per_kw", "An hour, each kW", 12, SMALL),
    Column("terms", "In words", 40),
    Column("system_id", "System ID", 58),
    _CURVE,
    ROW_ID,
)
API_PRICE_COLUMNS = (
    _MODEL._replace(width=24),
    Column("name", "Provider", 28, input=True),
    Column("input", "Input (per million tokens)", 14, SMALL, input=True),
    Column("output", "Output (per million tokens)", 14, SMALL, input=True),
    Column("currency", "Currency", 9),
    Column("check", "Check", 10),
    ROW_ID,
)
API_COLUMNS = (
    _FOR,
    Column("api", "Against", 18, wraps=True),
    Column("cheaper", "Cheaper", 9),
    Column("annual_cost", "API, a year ({currency})", 12, WHOLE),
    Column("fleet_cost", "Own fleet, a year ({currency})", 12, WHOLE),
    Column("adds", "Adds to its shared fleet ({currency})", 12, WHOLE),
    Column("volume", "Your output tokens a day", 15, WHOLE),
    Column("basis", "Volume is", 9),
    Column("break_even", "Own fleet breaks even at (tokens a day)", 15, WHOLE),
    Column("there", "The fleet at that load", 11),
    Column("per_million", "API, per million output tokens ({currency})", 13, SMALL),
    Column("ratio", "Input tokens for each", 8, _PLAIN),
    *_figures(load="Tokens/s a system at break-even", first="First point", last="Last point"),
    *_SIDES,
)
OPTION_COLUMNS = (
    _FOR,
    _SYSTEM,
    *_SIZE,
    *_RUNNING,
    Column("break_even", "Breaks even at ({currency})", 13, SMALL),
    Column("per", "Break-even unit", 16),
    Column("per_million", "Cost per million output tokens ({currency})", 14, SMALL),
    _HOURLY,
    _LOAD,
    *_POINT,
    Column("used", "One system: accelerators", 12, WHOLE),
    Column("kw", "One system: kW", 11, HUNDREDTHS),
    Column("each", "One system: cost an hour", 12, SMALL),
    Column("quote", "Price used", 40),
    _UP_FRONT,
    Column("standing", "Standing", 30),
    _CURVE,
    *_figures(need="Demand, in systems", by_tokens="Tokens decide", working="Systems at work"),
    *_SIDES,
    *_figures(least="Least cost of one", offer="Its quote", paid="Share of hours paid"),
    *_figures(outlay="Ranked by", tie="Then by", order="Order of equals", last_tie="Last by"),
)
WORKING_COLUMNS = (
    _FOR,
    Column("key", "Key", 14),
    *_figures(in_flight="Requests in flight", tokens="Tokens/s", margin="With headroom", spares="Spare"),
    *_figures(start="First hour", end="Until", length="Hours a day", fault="At fault", priced="Ranked by cost"),
    *_figures(outlay="Least", tie="Then by", place="Best option", slot="Alternatives", merit="Compared by"),
    *_figures(counts="Counts", together="Shares", unserved="Not served", working="Systems at work"),
    _SYSTEM,
    *_SIZE,
    *_RUNNING,
    _HOURLY,
    _LOAD,
    *_POINT,
    Column("quote", "Price used", 40),
    _UP_FRONT,
    Column("shared_sides", "Measured either side, when it shares", 60),
    _CURVE,
)
POINT_COLUMNS = (_FOR, _SYSTEM, *_POINT, *_figures(meets="Meets the limits"), Column("text", "Measured", 60), _CURVE)
HOUR_COLUMNS = (
    _FOR,
    _SYSTEM,
    *_figures(hour="From hour", active="Applications", in_flight="Requests in flight", tokens="Tokens/s"),
    *_POINT,
    Column("misses", "Misses the limits of", 14),
    *_figures(meets="Meets the limits", need="Demand, in systems", working="Systems at work"),
    *_figures(by_tokens="Tokens decide", carries="One carries", load="Each runs"),
    *_SIDES,
    Column("at_load", "At its load", 9),
    *_figures(fewest="Fewest so far", fewest_sure="Fewest that meet", fit="Fit", full="Full", doubt="Most telling"),
    Column("text", "Measured", 60),
    Column("sides", "Measured either side", 60),
)
