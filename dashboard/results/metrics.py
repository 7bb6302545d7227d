"""What each measure is called, its unit, and how its figures are written."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from dashboard.results.text import plural


def amount(value: float) -> str:
    """A throughput or a count: whole from 100 up, three significant digits below."""
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"


def exact(value: float) -> str:
    """A figure that a person typed, with separators and no lost digits."""
    return f"{value:,.12g}"


def round_up(value: float) -> float:
    """A waiting time as shown. It errs long, so a point never looks within a limit that it misses."""
    return _outward(value, 0 if value >= 10 else 1, math.ceil)


def round_down(value: float) -> float:
    """A speed as shown. It errs slow, for the same reason."""
    return _outward(value, 1 if value >= 1 else 2 - math.floor(math.log10(value)), math.floor)


def _outward(value: float, decimals: int, direction: Callable[[float], int]) -> float:
    # Scaling can move a value across a whole number, so start from the nearest one and compare.
    nearest = round(value, decimals)
    step = direction(math.copysign(0.5, value - nearest)) if nearest != value else 0
    return round(nearest + step * 10.0**-decimals, decimals)


def milliseconds(value: float) -> str:
    return exact(round_up(value))


def round_up_reply(ms: float) -> float:
    """A reply's time as shown, still in ms: whole seconds from 100 s, tenths from 1 s, and hundredths below."""
    step = 1000 if ms >= 100_000 else 100 if ms >= 1000 else 10
    return float(-(-math.ceil(ms) // step) * step)


def seconds(ms: float) -> str:
    shown = round_up_reply(ms) / 1000
    return f"{shown:,.{0 if shown >= 100 else 1 if shown >= 1 else 2}f}"


def speed(value: float) -> str:
    return f"{round_down(value):,.1f}" if value >= 1 else exact(round_down(value))


class Metric(NamedTuple):
    name: str
    unit: str
    write: Callable[[float], str] = amount
    higher_is_better: bool = True
    derived: bool = False  # ours, not an MLPerf metric
    short_title: str = ""  # for a small chart's axis, where `title` would overrun it
    scale: float = 1  # its figures over this are in `unit`; `write` and `text` divide for you

    @property
    def title(self) -> str:
        return self.name if self.name.endswith(self.unit) else f"{self.name} ({self.unit})"

    def text(self, value: float | None) -> str:
        return "not reported" if value is None else f"{self.write(value)} {self.unit}"


THROUGHPUT = Metric("System throughput", "tokens/s")
INTERACTIVITY = Metric("Interactivity", "tokens/s per user", speed)
POWER = Metric("Provisioned power", "kW", exact, higher_is_better=False)

END_TO_END = "end-to-end"
TPOT_MEAN = "tpot_mean"
ONE_TURN = "On agentic runs a reply is one turn of a conversation, not the whole task."


def concurrency_unit(workload: str, count: float = 2) -> str:
    return plural("conversation" if workload == "agentic" else "concurrent request", count)


def reply_unit(workload: str) -> str:
    """What the whole reply's time is the time of."""
    return "turn" if workload == "agentic" else "reply"


def interactivity_from_tpot(
    tpot_ms: Mapping[int, float | None], mean_ms: float | None = None
) -> tuple[float | None, str | None]:
    """1000 / TPOT P90; without P90 the next higher percentile, else the median, else the mean. With its basis."""
    for percentile in (90, 95, 99, 50):
        if value := tpot_ms.get(percentile):
            return 1000 / value, f"tpot_p{percentile}"
    return (1000 / mean_ms, TPOT_MEAN) if mean_ms else (None, None)


def interactivity_from_itl(itl_ms: Mapping[str, float | None]) -> tuple[float | None, str | None]:
    """The same from inter-token latency, keyed "p90" or "mean", for a run that reports no TPOT."""
    for statistic in ("p90", "p95", "p99", "p50", "mean"):
        if (value := itl_ms.get(statistic) or 0) > 1e-9:
            return 1000 / value, f"itl_{statistic}"
    return None, None


def basis_text(basis: str | None) -> str:
    """The `interactivity_basis` column in words."""
    if basis == END_TO_END:
        return "output tokens / end-to-end turn time"
    if basis == TPOT_MEAN:
        return "1000 / mean TPOT"
    if basis and basis.startswith("itl_"):
        return f"1000 / inter-token latency ({basis.removeprefix('itl_').replace('p', 'P')})"
    if basis and basis.startswith("tpot_p"):
        return f"1000 / TPOT P{basis.removeprefix('tpot_p')}"
    return "as stated by the source"
