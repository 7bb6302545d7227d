"""What a bid says, read from its cells. A cell that cannot be read counts as not stated, and is asked about."""

import contextlib
import datetime
import re
from collections.abc import Mapping
from typing import NamedTuple

from dashboard.analysis.plan.bids.stored import Bid
from dashboard.analysis.query.prices import quoted
from dashboard.results.criteria import FIRST_TOKEN, WHOLE_REPLY
from dashboard.results.descriptions import availability_in
from dashboard.results.models import model_id
from dashboard.results.numbers import typed_number
from dashboard.results.point import PERCENTILES, Point
from dashboard.results.text import stated

_RATE = dict.fromkeys(("tokens/s", "tok/s", "t/s", "tps"), 1)
_SECONDS = ("s", "sec", "secs", "seconds")
_CHIPS = dict.fromkeys(("gpu", "gpus", "accelerator", "accelerators", "chip", "chips", "x", "×"), 1)
_UNITS: dict[str, Mapping[str, float]] = {
    "concurrency": {},
    "system_tps": _RATE,
    "interactivity": _RATE,
    "ttft": {"ms": 1, **dict.fromkeys(_SECONDS, 1000)},
    "response": {"ms": 1e-3, "min": 60, **dict.fromkeys(_SECONDS, 1)},
    "accelerators_used": _CHIPS,
    "power_kw": {"kw": 1, "w": 1e-3},
    "accelerators": _CHIPS,
    "quantity": {"system": 1, "systems": 1},
}
_COUNTS = ("concurrency", "accelerators_used", "accelerators", "quantity")
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
_RESULT_ID = re.compile(r"(?<![^/\s:])\d+\.\d+\.\d+\.[\w.-]+\.\d+(?=[/?#\s]|$)")  # in a link, or after a label
_YES = ("yes", "y", "true", "x", "1")


class Stated(NamedTuple):
    """A point as the bidder gives it."""

    concurrency: int
    system_tps: float | None = None
    interactivity: float | None = None
    ttft: float | None = None  # ms
    response: float | None = None  # s
    accelerators_used: int | None = None
    power_kw: float | None = None

    @classmethod
    def of(cls, point: Point, percentile: int | None) -> "Stated":
        """A published point in the same terms. It has no mean times."""
        wait, reply = (percentile and limit.measured(point, percentile) for limit in (FIRST_TOKEN, WHOLE_REPLY))
        power = None if point.power_estimated else point.power_kw
        figures = (point.system_tps, point.interactivity, wait, reply and reply / 1000, point.accelerators_used, power)
        return cls(point.concurrency, *figures)


class BidClaim:
    def __init__(self, bid: Bid) -> None:
        self.bid = bid
        self.cells = cells = {name: text for name, text in bid.corrected().items() if stated(text)}
        self.unread: list[str] = []  # figures that could not be read, each with its cause
        self.bare_counts: set[int] = set()  # accelerators used, in rows that give no point
        self.model = model_id(cells["model"]) if "model" in cells else None
        cited = cells.get("result_id", "").strip(" .\"'“”")
        self.result_id = (found[0] if len(found := _RESULT_ID.findall(cited)) == 1 else cited) or None
        self.accelerator = cells.get("accelerator")
        accelerators, quantity = (self._figure(name, cells.get(name)) for name in ("accelerators", "quantity"))
        self.accelerators, self.quantity = (None if one is None else int(one) for one in (accelerators, quantity))
        self.points = sorted(filter(None, map(self._point, range(len(bid.points)))), key=lambda one: one.concurrency)
        self.division = cells.get("division")
        source = cells.get("source_kind", "").casefold()
        self.is_mlperf = source.startswith("mlperf") if source else None
        self.availability = availability_in(cells.get("availability", ""))
        self.due = read_date(cells.get("available_by", ""))
        self.promised = cells.get("promise", "").casefold() in _YES
        written = cells.get("percentile", "").casefold().replace("median", "50").removeprefix("p").removesuffix("th")
        self.percentile = next((one for one in PERCENTILES if str(one) == written), None)
        self.is_mean = written in ("mean", "average", "avg")

    def _point(self, place: int) -> Stated | None:
        cells = self.bid.corrected(place)
        figures = {name: self._figure(name, cells.get(name), place) for name in Stated._fields}
        if figures["concurrency"] is None:
            if figures["accelerators_used"]:
                self.bare_counts.add(int(figures["accelerators_used"]))
            if cells.keys() - {"accelerators_used", "power_kw"} and not stated(cells.get("concurrency")):
                self.unread.append(f"Point {place + 1} has no concurrency.")
            return None
        return Stated._make(int(v) if v is not None and name in _COUNTS else v for name, v in figures.items())

    def _figure(self, field: str, text: str | None, place: int | None = None) -> float | None:
        if stated(text) is None:
            return None
        least = 0 if field in ("accelerators", "accelerators_used", "quantity") else 1e-6
        try:
            value = typed_number(text, _UNITS[field])
            if not least <= value < 1e9 or (field in _COUNTS and value != int(value)):
                raise ValueError("is not a usable figure")
        except ValueError as error:
            self.unread.append(f"{self.bid.cell_name(field, place)}: {quoted(text)} {error}.")
            return None
        return value


def read_date(text: str) -> datetime.date | None:
    """None unless it has just one reading."""
    text = re.sub(r"[ T]\d\d:.*", "", text)
    if re.fullmatch(r"[45]\d{4}", text):  # a spreadsheet's count of days, from a cell that lost its format
        return datetime.date(1899, 12, 30) + datetime.timedelta(int(text))
    readings = set()
    for pattern in _DATES if text else ():
        with contextlib.suppress(ValueError):
            readings.add(datetime.datetime.strptime(text, pattern).date())
    return readings.pop() if len(readings) == 1 else None
