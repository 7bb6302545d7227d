"""The winner map: which system ranks first, over the plane of speed floor and first-token limit."""

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from dashboard.analysis.curves import Curve
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR, Answer
from dashboard.analysis.ranking.winners import Region, region_at, regions
from dashboard.analysis.ranking.zones import Zone, joined, unbroken
from dashboard.charts.axes import axis_for, share_of, value_at
from dashboard.charts.notes import blank
from dashboard.charts.spec import Area, Axis, ChartSpec, Guide, Mark, Note, Series
from dashboard.charts.style import GREY, Style, style_of
from dashboard.results.criteria import FIRST_TOKEN, SPEED
from dashboard.results.metrics import Metric, milliseconds, speed
from dashboard.results.text import at_least, listed

WINNER_MAP = "winners"
LEVEL_KEY, UNRANKED_KEY, REQUIREMENT_KEY = "level", "unranked", "requirement"
_SHADES = (
    Series(LEVEL_KEY, "Greyed: level, as the first two are under 5% apart", "", Style(GREY, "square")),
    Series(UNRANKED_KEY, "Met only by systems that cannot be ranked", "", Style("#d8cfbc", "square")),
)
_OTHERS = Series("others", "Other systems", "", Style("#4d5663", "square"))
_MARK_COLOUR = "#6b7280"
_ROOM_FOR_A_NAME = (0.2, 0.07)  # as shares of the axes
_NEAR_THE_CLICK = 0.012  # as a share of the axis
_MOST_DECIMALS = 6


class Territory(NamedTuple):
    """Where one system comes first."""

    curve: Curve
    share: float  # of the part of the map in which any system is ranked
    widest: Region


class WinnerMap:
    def __init__(self, answer: Answer) -> None:
        self.answer, self.query = answer, answer.query
        self.title = f"The winner at each pair of limits, by {answer.metric.unit}"
        self.regions = regions(answer)
        boxes, query = [region.box for region in self.regions], answer.query
        # Room below the slowest edge and above the longest, where the last region runs on without end.
        speeds, waits = [box.fastest for box in boxes], [box.shortest for box in boxes]
        speeds += [min(speeds, default=20) / 1.6, query.min_interactivity or 0]
        waits += [max(waits, default=400) * 1.6, query.max_ttft or 0]
        self.x = axis_for("Speed floor (tokens/s per user, log scale)", speeds, log=True)
        self.y = axis_for(f"First-token limit at P{query.ttft_percentile} (ms, log scale)", waits, log=True)
        # An absent limit lies beyond every edge, and so is marked at the border.
        self.spot = (query.min_interactivity or value_at(self.x, 0.015), query.max_ttft or value_at(self.y, 0.98))

    def chart(self) -> ChartSpec:
        curves = [territory.curve for territory in self.territories()]
        series = [Series(curve.id, curve.label, wording.standing(curve), style_of(curve)) for curve in curves]
        series += self.shades()
        areas = [Area(*self._clipped(region.box), _key(region), self._hover(region)) for region in self.regions]
        areas += [Area(*self._clipped(region.box), LEVEL_KEY) for region in self.regions if region.level]
        x, y, (floor, limit) = self.x, self.y, self.spot
        if not areas:
            return blank(ChartSpec(WINNER_MAP, self.title, x, y), "No curve shown has both speed and first-token time.")
        mark = Mark(floor, limit, ringed=True, hover=("Your limits", requirement(self.query)))
        return ChartSpec(
            WINNER_MAP,
            self.title,
            x,
            y,
            series=[*series, Series(REQUIREMENT_KEY, "Your limits", "", Style(_MARK_COLOUR, "circle"), marks=[mark])],
            guides=[Guide((floor, y.low), self.spot, _MARK_COLOUR), Guide((x.low, limit), self.spot, _MARK_COLOUR)],
            notes=[self._spot_label(), *filter(None, map(self._name, curves))],
            areas=areas,
            remarks=[*self.remarks(), *_twins_remark(self.regions)],
        )

    def shades(self) -> list[Series]:
        """The kinds of region on this map that take no system's colour."""
        keys = {LEVEL_KEY if region.level else _key(region) for region in self.regions}
        return [shade for shade in _SHADES if shade.key in keys]

    def territories(self) -> list[Territory]:
        """The largest first."""
        held: dict[Curve, list[Region]] = {}
        for region in self.regions:
            if region.winner:
                held.setdefault(region.winner.curve, []).append(region)
        sizes = {curve: sum(map(self._size, parts)) for curve, parts in held.items()}
        total = sum(sizes.values())
        found = [Territory(curve, sizes[curve] / total, max(parts, key=self._size)) for curve, parts in held.items()]
        return sorted(found, key=lambda territory: -territory.share)

    def remarks(self) -> list[str]:
        scores, selection = self.answer.scores, self.answer.selection
        notes = ["Edges are measured points, and a lead may rest on a gap between them. Blank: no system qualifies."]
        if (scores.online & np.isnan(scores.speed + scores.ttft)).any():
            notes.append(f"Points without speed or first-token time at P{self.query.ttft_percentile} are left out.")
        if held := self.query.other_limits:
            phrases = (limit.worded(limit.phrase, self.query.ttft_percentile, value) for limit, value in held.items())
            notes.append(f"Throughout the map: {listed(phrases)}.")
        if selection.guests.any() and not selection.guests.all():
            notes.append("Your own curves take no region from a published one.")
        return notes

    def firmness(self) -> str | None:
        """How far each limit may move, the other staying as it is, before another system comes first."""
        here, first, query = region_at(self.regions, *self.spot), self.answer.first, self.query
        if not (here and here.winner and first and first.curve is here.winner.curve):
            return None
        floor, limit = self.spot
        held = [region.box for region in self.regions if region.winner and region.winner.curve is first.curve]
        speeds = unbroken([box[:2] for box in held if box.shortest <= limit < box.longest], here.box[:2])
        waits = unbroken([box[2:] for box in held if box.slowest < floor <= box.fastest], here.box[2:])
        text = f"{wording.named(first.curve)} stays first with {speed_range(*speeds)}, or with {wait_range(*waits)}."
        margins = [edge / floor for edge in speeds if query.min_interactivity]
        margins += [edge / limit for edge in waits if query.max_ttft]
        if any(0.9 < margin < 1.1 for margin in margins):
            text += " Your limits are within 10% of an edge."
        return f"{text} The runner-up is level with it here." if here.level else text

    def limits_near(self, floor: float, limit: float) -> dict[str, Any]:
        """Round limits near a click, and in the very region that was clicked."""
        floor, limit = min(max(floor, self.x.low), self.x.high), min(max(limit, self.y.low), self.y.high)
        clicked = region_at(self.regions, floor, limit)
        tidy = _tidy(self.x, floor, lambda value: region_at(self.regions, value, limit) is clicked)
        return {
            "min_interactivity": tidy,
            "max_ttft": _tidy(self.y, limit, lambda value: region_at(self.regions, tidy, value) is clicked),
        }

    def limits_in(self, region: Region) -> dict[str, Any]:
        left, right, bottom, top = self._shares(region.box)
        return self.limits_near(value_at(self.x, (left + right) / 2), value_at(self.y, (bottom + top) / 2))

    def _clipped(self, box: Zone) -> Zone:
        return box._replace(slowest=max(box.slowest, self.x.low), longest=min(box.longest, self.y.high))

    def _shares(self, box: Zone) -> Zone:
        left, right, bottom, top = self._clipped(box)
        return Zone(share_of(self.x, left), share_of(self.x, right), share_of(self.y, bottom), share_of(self.y, top))

    def _size(self, region: Region) -> float:
        left, right, bottom, top = self._shares(region.box)
        return (right - left) * (top - bottom)

    def _hover(self, region: Region) -> list[str]:
        if region.winner is None:
            return ["No ranked system", "Those that meet these limits lack the figure to rank by."]
        value = at_least(self.answer.metric.text(region.winner.value), region.winner.at_least)
        return [wording.named(region.winner.curve), value, lead_text(region, self.answer.metric)]

    def _spot_label(self) -> Note:
        across, up = share_of(self.x, self.spot[0]), share_of(self.y, self.spot[1])
        at = (value_at(self.x, across + (0.015 if across < 0.7 else -0.015)), value_at(self.y, max(up - 0.03, 0.06)))
        unlimited = ", ".join(f"any {limit.noun}" for limit in (SPEED, FIRST_TOKEN) if limit not in self.query.limits)
        text = f"Your limits ({unlimited})" if unlimited else "Your limits"
        return Note(text, at, "left" if across < 0.7 else "right", "top")

    def _name(self, curve: Curve) -> Note | None:
        """In the roomiest rectangle that is all in its colour, unless the requirement's label is there."""
        held = [self._shares(region.box) for region in self.regions if _key(region) == curve.id]
        boxes = [*joined(held), *(box.turned for box in joined([box.turned for box in held]))]
        wide, high = _ROOM_FOR_A_NAME
        spot = share_of(self.x, self.spot[0]), share_of(self.y, self.spot[1])
        centres = [
            ((right - left) * (top - bottom), (left + right) / 2, (bottom + top) / 2)
            for left, right, bottom, top in boxes
            if right - left >= wide and top - bottom >= high
        ]
        clear = [centre for centre in centres if abs(centre[1] - spot[0]) > 2 * wide or abs(centre[2] - spot[1]) > 0.12]
        if not clear:
            return None
        _, across, up = max(clear)
        return Note(wording.named(curve), (value_at(self.x, across), value_at(self.y, up)), "center")


def winner_chart(answer: Answer) -> ChartSpec:
    return WinnerMap(answer).chart()


def paper_map(answer: Answer) -> ChartSpec:
    """Paper has no hover, so each colour's rectangles are joined, and the legend names what it has room for."""
    spec = winner_chart(answer)
    shades = (*(shade.key for shade in _SHADES), REQUIREMENT_KEY)
    winners = [one for one in spec.series if one.key not in shades]
    unnamed = {one.key for one in winners[MOST_IN_COLOUR:]}
    boxes: dict[str, list[Zone]] = {}
    for area in spec.areas:
        boxes.setdefault(_OTHERS.key if area.series in unnamed else area.series, []).append(Zone(*area[:4]))
    series = [*winners[:MOST_IN_COLOUR], *([_OTHERS] if unnamed else []), *spec.series[len(winners) :]]
    return spec._replace(
        # On paper a ring means a reading.
        series=[one._replace(marks=[mark._replace(ringed=False) for mark in one.marks]) for one in series],
        areas=[Area(*box, key) for key in boxes for box in joined(boxes[key])],
        remarks=[*spec.remarks, "Shapes only name the regions. The legend's figures are at your limits."],
    )


def _twins_remark(found: list[Region]) -> list[str]:
    pairs = (
        " and ".join(sorted((one.winner.curve.label, one.runner_up.curve.label)))
        for one in found
        if one.winner and one.runner_up and one.level_at_equal_load and not one.level
    )
    names = list(dict.fromkeys(pairs))
    who = names[0] if len(names) == 1 else "Some winners and their runners-up"
    return [f"{who} are level at equal load: a gap or a missed limit decides between them."] if names else []


def lead_text(region: Region, metric: Metric) -> str:
    if region.runner_up is None or region.lead is None:
        return "No other ranked system meets these limits"
    value = at_least(metric.write(region.runner_up.value), region.runner_up.at_least)
    rival = f"{wording.named(region.runner_up.curve)} ({value})"
    if region.level:
        return f"Level with {rival}: {region.lead:.1%} ahead"
    lead = f"{region.lead + 1:.1f}× {rival}" if region.lead >= 2 else f"{region.lead:.0%} ahead of {rival}"
    return f"{lead}, but level at equal load" if region.level_at_equal_load else lead


def speed_range(slowest: float, fastest: float) -> str:
    if not slowest:
        return f"any speed floor up to {speed(fastest)} tokens/s"
    low, high = _inward(slowest, fastest, 1)
    return f"a speed floor above {low} and up to {high} tokens/s"


def wait_range(shortest: float, longest: float) -> str:
    if math.isinf(longest):
        return f"any first-token limit down to {milliseconds(shortest)} ms"
    low, high = _inward(shortest, longest, 0 if shortest >= 10 else 1)
    return f"a first-token limit from {low} to under {high} ms"


def _inward(low: float, high: float, decimals: int) -> tuple[str, str]:
    """Both ends rounded into the range, since another system wins just outside it. A narrow one takes more digits."""
    while True:
        start, end = math.ceil(Decimal(str(low)).scaleb(decimals)), math.floor(Decimal(str(high)).scaleb(decimals))
        if start < end or decimals >= _MOST_DECIMALS:
            return f"{start / 10**decimals:,.{decimals}f}", f"{end / 10**decimals:,.{decimals}f}"
        decimals += 1


def _key(region: Region) -> str:
    return UNRANKED_KEY if region.winner is None else region.winner.curve.id


def _tidy(axis: Axis, value: float, in_region: Callable[[float], bool]) -> float:
    """The value with the fewest digits that stays close and in its region."""
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 12))
    near = (one for one in rounded if abs(share_of(axis, one) - share_of(axis, value)) <= _NEAR_THE_CLICK)
    return next(filter(in_region, near), value)
