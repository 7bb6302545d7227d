"""Axis ranges and ticks."""

import math
from collections.abc import Iterable

from dashboard.charts.spec import Axis
from dashboard.results.metrics import exact

_MOST_TICKS = 7


def axis_for(title: str, values: Iterable[float | None], *, log: bool = False, scale: float = 1) -> Axis:
    """An axis that holds all these values with a little room. A linear one starts at zero."""
    known = [value for value in values if value and math.isfinite(value)] or [1.0, 10.0]
    if log:
        room = max(1.15, (max(known) / min(known)) ** 0.05)
        return axis_between(title, min(known) / room, max(known) * room, log=True, scale=scale)
    return axis_between(title, 0, max(known) * 1.1, log=False, scale=scale)


def axis_between(title: str, low: float, high: float, *, log: bool, scale: float = 1) -> Axis:
    """Ticks are labelled with their values over `scale`."""
    low = low or (high / 1000 if log else 0)  # a log axis cannot start at 0
    ends = (low / scale, high / scale)
    ticks = _labelled((log and _log_ticks(*ends)) or _linear_ticks(*ends))
    return Axis(title, low, high, log, [(tick * scale, text) for tick, text in ticks])


def round_value_at(axis: Axis, share: float) -> float:
    """A value that a person might have typed, within about a hundredth of the axis from that place."""
    value = value_at(axis, share)
    finest = abs(value_at(axis, share + 0.01) - value)
    decade = 10.0 ** math.floor(math.log10(finest))
    step = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= finest)
    return float(f"{round(value / step) * step:.10g}")


def share_of(axis: Axis, value: float) -> float:
    """How far along the axis a value lies, from 0 to 1."""
    if axis.log:
        return math.log(value / axis.low) / math.log(axis.high / axis.low)
    return (value - axis.low) / (axis.high - axis.low)


def value_at(axis: Axis, share: float) -> float:
    return axis.low * math.pow(axis.high / axis.low, share) if axis.log else axis.low + share * (axis.high - axis.low)


def _linear_ticks(low: float, high: float) -> list[float]:
    decade = 10.0 ** math.floor(math.log10((high - low) / _MOST_TICKS))
    step = next(decade * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (decade * factor) < _MOST_TICKS)
    return [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _log_ticks(low: float, high: float) -> list[float]:
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for factors in ((1, 2, 5), (1, 3), (1,)):
        ticks = [tick for decade in decades for factor in factors if low <= (tick := factor * 10.0**decade) <= high]
        if len(ticks) < _MOST_TICKS:
            break
    return ticks[:: math.ceil(len(ticks) / _MOST_TICKS)] if len(ticks) > 2 else []


def _labelled(ticks: list[float]) -> list[tuple[float, str]]:
    if max(ticks, default=0) >= 2e6:
        return [(tick, f"{exact(tick / 1e6)}M" if tick >= 1e5 else exact(tick)) for tick in ticks]
    return [(tick, exact(tick)) for tick in ticks]
