"""Fleets that several applications share: each hour is sized for their sum, and the fleet is the largest hour's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from dashboard.analysis.curves import Floats, Indices, positive
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.at_load import AtLoad, Together
from dashboard.analysis.plan.fleet import Fleet, loads, whole_systems
from dashboard.analysis.plan.order import Hour, Options, Order, is_less, outlays, own_options
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking.reading import known
from dashboard.analysis.ranking.scoring import Scores

Group = tuple[int, ...]  # places among a pool's entries, in order
MOST_TRIED_IN_FULL = 6  # applications on one model; beyond, there are too many ways to split them
_CURVES_EACH = 3  # beyond that, only so many of each application's best curves are tried
_GROUPS_TRIED = 16
_NEVER = 1e18  # infinity would turn a product with 0 into NaN


class _Sized(NamedTuple):
    """One hour's demand at each point."""

    working: Floats  # infinite where the point misses a limit or its fleet is dropped
    need: Floats
    at_load: AtLoad


class _Points:
    """The points of the curves that a pool tries. Tables have a row for each application."""

    def __init__(self, entries: Sequence[Entry], sizing: Sizing, positions: Indices) -> None:
        whole, self._by_cost = sizing.selection, sizing.by_cost
        self.selection = selection = replace(whole, shown=tuple(whole.shown[at] for at in positions.tolist()))
        self.scores = [Scores(selection, entry.query, sizing.rates) for entry in entries]
        self.qualifies = np.array([one.qualifies for one in self.scores])
        self.load = np.array([loads(one.query, one.concurrency, one.tps) for one in self.scores])
        self.need = self.load / np.array([[1 + entry.query.headroom / 100] for entry in entries])
        self.load_or_never = np.where(self.qualifies, self.load, _NEVER)
        self.covered = [set(entry.hours.covered) for entry in entries]
        self.hours = np.array([[hour in covered for hour in range(24)] for covered in self.covered], dtype=float)

        costs = sizing.rates.costs(selection)
        self.priced = cache(lambda busy: costs.cheapest(busy / 24))
        self.outlay_each = cache(self._outlay_each)
        self.used = positive(selection.measures["accelerators_used"])
        # A row for each curve: its points from the smallest share of a system to the largest, then -1.
        owners = selection.owners
        order = np.lexsort((costs.power_kw, self.used, owners))
        self.grid = np.full((len(selection.shown), int(np.diff(selection.starts).max())), -1)
        self.grid[owners, np.arange(len(order)) - selection.starts[owners]] = order
        self.cells = np.flatnonzero(self.grid >= 0)[np.argsort(order)]
        self.power_kw = positive(costs.power_kw)

    def least_up_to(self, figures: Floats) -> Floats:
        """For each point, the least among those of its curve that use no more of a system."""
        least: Floats = np.minimum.accumulate(figures[self.grid], axis=1).ravel()[self.cells]
        return least

    def _outlay_each(self, busy: int) -> Floats:
        priced = self.priced(busy)
        return np.nan_to_num(priced.each * priced.paid if self._by_cost else self.used, nan=_NEVER)


class Pool:
    """Served applications that choose among the same curves, and by the same measure: cost or accelerators."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        assert entries[0].sizing
        self.entries, self._sizing = entries, entries[0].sizing
        self.is_small = len(entries) <= MOST_TRIED_IN_FULL
        self._options: dict[Group, Options] = {}
        self._hours: dict[Group, _Sized] = {}

    def options(self, group: Group) -> Options:
        """For one fleet that serves all of these."""
        if group not in self._options:
            self._options[group] = self._shared(group) if len(group) > 1 else own_options(self.entries[group[0]])
        return self._options[group]

    def grouped(self, members: Group) -> list[Group]:
        """A good split of many applications: the largest first, each joins the fleet to which it adds least."""
        groups: list[Group] = []
        for member in sorted(members, key=lambda one: -abs(self.options((one,)).least)):
            # An estimate passes over most fleets without the work of checking them at their load.
            tries = [(group, tuple(sorted((*group, member)))) for group in groups[-_GROUPS_TRIED:]]
            estimates = [
                (self._estimate(joined) - abs(self.options(group).least), group, joined) for group, joined in tries
            ]
            least, chosen = self.options((member,)).least, None
            for estimate, group, joined in sorted(estimates):
                if estimate < abs(least) and is_less(
                    added := self.options(joined).least - self.options(group).least, least
                ):
                    least, chosen = added, (group, joined)
            groups = [
                *(group for group in groups if not chosen or group != chosen[0]),
                chosen[1] if chosen else (member,),
            ]
        apart = sum(self.options(group).least for group in groups)
        return [members] if is_less(self.options(members).least, apart) else groups

    @cached_property
    def _positions(self) -> Indices:
        """The curves that are tried."""
        tried = self._sizing.selection.contenders & self.is_small
        for place, entry in enumerate(() if self.is_small else self.entries):
            assert entry.sizing
            found = entry.sizing.candidates
            # A large system that one application cannot fill may be the best for several.
            outlay = found.hourly_cost if self._sizing.by_cost else found.accelerators
            when_full = found.curves[np.argsort(outlay / found.systems * found.load)]
            tried[when_full[:_CURVES_EACH]] = tried[self.options((place,)).curves[:_CURVES_EACH]] = True
        return np.flatnonzero(tried)

    @cached_property
    def _points(self) -> _Points:
        return _Points(self.entries, self._sizing, self._positions)

    def _by_hour(self, group: Group) -> list[Group]:
        return [tuple(one for one in group if hour in self._points.covered[one]) for hour in range(24)]

    def _hour(self, active: Group) -> _Sized:
        if active not in self._hours:
            points, rows = self._points, list(active)
            working, need = whole_systems(points.load[rows].sum(axis=0)), points.need[rows].sum(axis=0)
            qualifies = np.logical_and.reduce(points.qualifies[rows])
            by_tokens = not any(self.entries[one].query.users for one in active)
            together = Together(need, qualifies, by_tokens) if len(active) > 1 else None
            at_load = AtLoad(points.scores[active[0]], working, together)
            self._hours[active] = _Sized(np.where(at_load.kept(qualifies), working, np.inf), need, at_load)
        return self._hours[active]

    def _spares(self, group: Group) -> int:
        return max(self.entries[one].query.spares for one in group)

    def _estimate(self, group: Group) -> float:
        points, rows = self._points, list(group)
        hours = points.hours[rows]
        busiest = (hours.T @ points.load_or_never[rows]).max(axis=0)
        each = points.outlay_each(int(hours.any(axis=0).sum()))
        return float(((whole_systems(busiest) + self._spares(group)) * each).min())

    def _shared(self, group: Group) -> Options:
        """An option for each point: its share of a system is bought, and any hour may run on less of it."""
        points, by_hour = self._points, self._by_hour(group)
        hours = [points.least_up_to(self._hour(active).working) for active in set(by_hour) if active]
        systems = np.max(hours, axis=0) + self._spares(group)
        priced = points.priced(sum(map(bool, by_hour)))
        found = np.flatnonzero(np.isfinite(systems) & points.scores[0].online)
        systems = systems[found]
        cost = systems * (priced.each * priced.paid)[found]
        outlay = outlays(self._sizing.by_cost, cost, systems * points.used[found], systems)
        # Of points with the same hardware, the last admits all the others.
        ties = (-points.cells[found], points.power_kw[found], systems)
        order = np.lexsort((*ties, systems * points.used[found], outlay.real + outlay.imag))
        order = order[~np.isnan(outlay[order])]
        chosen, sizes = found[order], systems[order]

        def build(place: int) -> Order:
            return self._order(group, int(chosen[place]), int(sizes[place]))

        curves = self._positions[points.selection.owners[chosen]]
        return Options(outlay[order], sizes * points.power_kw[chosen], curves, build, len(order) < len(found))

    def _order(self, group: Group, bought: int, systems: int) -> Order:
        points, by_hour, whole = self._points, self._by_hour(group), self._sizing.selection
        owner = int(points.selection.owners[bought])
        position = int(self._positions[owner])
        # Fleets name their points by place in the applications' own selection.
        shift = int(whole.starts[position] - points.selection.starts[owner])
        allowed = points.grid[owner][: points.grid[owner].tolist().index(bought) + 1].tolist()
        working = systems - self._spares(group)
        hours: dict[Group, tuple[Hour, int]] = {}
        for active in filter(None, dict.fromkeys(by_hour)):
            sized = self._hour(active)
            fitting = {at: sized.at_load.running(at) for at in allowed if sized.working[at] <= working}
            at = min(fitting, key=lambda at: (fitting[at].verdict != "meets", sized.working[at], sized.need[at]))
            running = fitting[at]._replace(sides=tuple(side + shift for side in fitting[at].sides))
            entries = tuple(self.entries[one] for one in active)
            hours[active] = Hour(entries, int(sized.working[at]), float(sized.need[at]) / working, running), at
        telling = max(hours, key=lambda one: (hours[one][0].running.verdict != "meets", hours[one][0].full))
        (hour, at), priced = hours[telling], points.priced(sum(map(bool, by_hour)))
        curve, used = whole.shown[position], known(points.used[bought])
        quote = offers[priced.quote[bought]] if (offers := self._sizing.rates.offers(curve.id)) else None
        scores = points.scores[0]
        fleet = Fleet(
            curve=curve,
            at=at + shift,
            rank=None,
            would_rank=None,
            concurrency=int(scores.concurrency[at]),
            system_tps=float(scores.tps[at]),
            load=float(points.load[list(telling), at].sum()),
            systems=systems,
            accelerators=None if used is None else int(systems * used),
            power_kw=known(systems * points.power_kw[bought]),
            system_hourly_cost=known(priced.each[bought]),
            at_most=False,
            break_even=None,
            per=quote.per if quote else "system-hour",
            running=hour.running,
            quote=quote,
            paid=float(priced.paid[bought]),
        )
        work = [sum(float(points.need[one, hours[on][1]]) for on in by_hour if one in on) for one in group]
        day = [hours[active][0] if active else None for active in by_hour]
        return Order(tuple(self.entries[one] for one in group), fleet, day, [part / sum(work) for part in work])
