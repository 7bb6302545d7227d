"""The columns of the plan's three sheets."""

from dashboard.analysis.query.rates import PRICE_UNITS
from dashboard.exports.spreadsheet.cells import HUNDREDTHS, SMALL, TENTHS, WHOLE, Column
from dashboard.results.criteria import all_limits, limit_parameters

_FLEET_COLUMNS = (
    Column("bound", "Bound", 8),
    Column("systems", "Systems", 9, WHOLE),
    Column("accelerators", "Accelerators in use", 12, WHOLE),
    Column("power_kw", "Provisioned kW", 12, TENTHS),
    Column("hourly_cost", "Cost an hour ({currency})", 12, HUNDREDTHS),
    Column("monthly_cost", "Cost a month ({currency})", 13, WHOLE),
)
_LIMIT_COLUMNS = {"ttft_percentile": Column("ttft_percentile", "Percentile", 10, "General")} | {
    one.parameter: Column(one.parameter, one.headers[1], 11 if one.is_floor else 10, "General") for one in all_limits()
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
    Column("standing", "Standing", 30),
    Column("curve_id", "Curve ID", 58),
)
