"""How many of each system a demand takes, what that costs, and the price at which each would match the cheapest."""

import math
from functools import cached_property

import numpy as np

from dashboard.analysis.curves import Curve, Flags, Floats, Indices, positive
from dashboard.analysis.plan.at_load import AtLoad
from dashboard.analysis.plan.fleet import Candidates, Fleet, Saving, break_even_prices, has_demand, loads, whole_systems
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Per, Quote, Rates
from dashboard.analysis.query.selection import Selection
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.leads import are_level
from dashboard.analysis.ranking.reading import Reading, Step, known
from dashboard.results.criteria import BY_THROUGHPUT, why_uncounted
from dashboard.results.point import Point

_WITHIN_REACH = 2  # times the limits


class Sizing:
    """Every curve's cheapest fleet, best first: by cost where there are prices, else by accelerators.

    The order is computed for all curves at once; a `Fleet` is built only when it is looked at.
    """

    def __init__(self, selection: Selection, query: Query, rates: Rates, used: float = 1.0) -> None:
        """`used` is the share of the day in which there is demand."""
        self.selection, self.query, self.rates, self.used = selection, query, rates, used
        self.answer = Answer(selection, query.but(rank_by=BY_THROUGHPUT.name), rates)
        self.scores = scores = self.answer.scores
        self._load = loads(query, scores.concurrency, scores.tps)
        self._systems = whole_systems(self._load) + query.spares
        self._at_load = AtLoad(scores, self._systems - query.spares)
        self._kept = self._at_load.kept(scores.qualifies)
        if rates.most_systems:
            offered = np.array([rates.most_systems.get(curve.id, np.inf) for curve in selection.shown])
            self._kept &= self._systems <= offered[selection.owners]
        self._accelerators = self._systems * positive(selection.measures["accelerators_used"])
        costs = rates.costs(selection)
        self._priced, self._power_kw = costs.cheapest(used), costs.power_kw
        self._cost = self._systems * self._priced.each * self._priced.paid

        # Among equals, the point with most room left, the most throughput, then the quickest to start.
        # Missing figures sort last.
        cost, owners = self._cost.round(9), selection.owners
        ties = (self._accelerators, self._systems, self._load, -scores.tps, scores.ttft)
        self._keys = (cost, *ties)
        points = scores.least_per_curve(self._kept & has_demand(query), self._keys)
        points = points[points >= 0]
        contends = selection.contenders
        self.by_cost = bool(np.isfinite(cost[points][contends[owners[points]]]).any())
        keys = [key[points] for key in (self._keys if self.by_cost else ties)]
        apart = np.isin(owners[points], list(selection.apart))
        valued = np.isfinite(keys[0]) & ~apart
        order = np.lexsort((selection.id_order[owners[points]], *reversed(keys), apart))
        self._points, self._valued, self._comparable_count = points[order], valued[order], int((~apart).sum())
        self._contends = contends[owners[self._points]]
        self._places = np.cumsum(self._valued & self._contends)

        self.count = len(points)
        self.drops_a_curve = self.count < int(scores.per_curve(np.logical_or, scores.qualifies).sum())
        self.contender_count = int(contends.sum())
        self.serving_count = int(self._contends.sum())
        self.ranked_count = int((self._valued & self._contends).sum())

    @property
    def agrees_with_readings(self) -> bool:
        """Whether every curve that has a reading also has a fleet that meets the limits."""
        return not self.drops_a_curve and self._at_load.all_meet(self._points)

    @cached_property
    def fleets(self) -> list[Fleet]:
        return self.page(0, self.count)

    def page(self, start: int, stop: int) -> list[Fleet]:
        """Part of `fleets`, without building the rest."""
        return self._fleets(np.arange(self.count)[start:stop])

    @cached_property
    def leaders(self) -> list[Fleet]:
        """The best fleet and the runner-up, as far as there are any."""
        return self._fleets(np.flatnonzero(self._contends)[:2])

    @property
    def best(self) -> Fleet | None:
        return self.leaders[0] if self.leaders else None

    @cached_property
    def candidates(self) -> Candidates:
        """Every fleet that may be bought: also those that another point of the same curve beats."""
        points = np.flatnonzero(self._kept & self.selection.contenders[self.selection.owners])
        systems = self._systems[points]
        figures = (self._cost[points], self._accelerators[points], systems * positive(self._power_kw[points]))
        return Candidates(points, self.selection.owners[points], systems, *figures, self._load[points])

    def fleet_at(self, point: int) -> Fleet:
        """One of the `candidates`."""
        place = np.flatnonzero(self.selection.owners[self._points] == self.selection.owners[point])
        return self._fleets(place, np.array([point]))[0]

    def of_submitter(self, submitter: str) -> Fleet:
        return self._fleets(np.array([self.submitters[submitter][0]]))[0]

    @cached_property
    def submitters(self) -> dict[str, tuple[int, float, float]]:
        """For each named submitter, its best fleet's place in `fleets`, hourly cost and accelerators, or NaN."""
        shown, points = self.selection.shown, self._points
        columns = (self.selection.owners[points], self._contends, self._cost[points], self._accelerators[points])
        found: dict[str, tuple[int, float, float]] = {}
        for place, (position, contends, cost, count) in enumerate(zip(*(c.tolist() for c in columns), strict=True)):
            if contends and (name := shown[position].head.organization) and name not in found:
                found[name] = (place, cost, count)
        return found

    def alternatives(self, place: int) -> list[Fleet]:
        """`fleets[place]`, then its curve at each other point that another price or demand could make the best."""
        chosen = int(self._points[place])
        start, stop = self.selection.starts[self.selection.owners[chosen] :][:2]
        # A point that carries less for the same outlay still counts: the larger one may be dropped at some demand.
        points = (start + np.flatnonzero(self.scores.qualifies[start:stop]))[::-1]
        at = np.array([chosen, *points[points != chosen]])
        return self._fleets(np.full(len(at), place), at)

    def fewest_systems(self, fleet: Fleet, *, sure: bool = False) -> int:
        """At any point of its curve, however many accelerators that takes. `sure` leaves out other unsure fleets."""
        return min((fleet.systems, *self._sizes(fleet, sure)))

    def fewest_that_meet(self, fleet: Fleet) -> int | None:
        """The smallest fleet of the same system that is in no doubt, which may be far larger than an unsure one."""
        return min(self._sizes(fleet, sure=True), default=None)

    def _sizes(self, fleet: Fleet, sure: bool) -> list[int]:
        start, stop = self.selection.starts[self._position(fleet) :][:2]
        points = (start + np.flatnonzero(self._kept[start:stop])).tolist()
        return [int(self._systems[at]) for at in points if not sure or self._at_load.running(at).verdict == "meets"]

    def dropped(self, curve: Curve, under: float = math.inf) -> Fleet | None:
        """The curve's smallest fleet of `under` so many systems that the points around its load rule out."""
        start, stop = self.selection.starts[self.selection.positions[curve.id] :][:2]
        span = slice(start, stop)
        points = start + np.flatnonzero(self.scores.qualifies[span] & ~self._kept[span] & (self._systems[span] < under))
        if not (points.size and has_demand(self.query)):
            return None
        at = self.scores.least_of(points, (self._systems, *self._keys))
        each, tps, systems = int(self.scores.concurrency[at]), float(self.scores.tps[at]), int(self._systems[at])
        size = (each, tps, float(self._load[at]), systems)
        return Fleet(
            curve, at, None, None, *size, None, None, None, False, None, "system-hour", self._at_load.running(at)
        )

    def sides(self, fleet: Fleet) -> list[Point]:
        start = int(self.selection.starts[self._position(fleet)])
        return [fleet.curve.points[side - start] for side in fleet.running.sides]

    def savings(self, fleet: Fleet) -> list[Saving]:
        """The nearest limits at which its curve takes fewer systems, then the best nearby ones if they halve that."""
        scores, span = self.scores, self._reading(fleet).span
        smaller = span.start + np.flatnonzero(scores.online[span] & (self._systems[span] < fleet.systems))
        # The limits must admit the point that sizes the fleet, and those either side of its load.
        needs = [[index, *self._at_load.sides(index)] for index in smaller.tolist()]
        found: list[Saving] = []
        for relaxation, points in sorted((float(scores.relaxation[points].max()), points) for points in needs):
            most = min(found[0].systems // 2, found[-1].systems - 1) if found else fleet.systems - 1
            near = relaxation <= _WITHIN_REACH
            if self._systems[points[0]] > most or math.isinf(relaxation) or (found and not near):
                continue
            loosened = {}
            for limit, value in scores.limits.items():
                figures = scores.tested[limit][points]
                if not limit.meets(worst := float(figures.min() if limit.is_floor else figures.max()), value):
                    loosened[limit] = limit.admitting(worst)
            # Looser limits admit other points too. Name the fleet that they really lead to.
            qualifies = scores.within(scores.limits | loosened)
            at = scores.least_of(span.start + np.flatnonzero(self._at_load.kept(qualifies)[span]), self._keys)
            if self._systems[at] <= most and qualifies[list(self._at_load.sides(at))].all():
                hardest = points[int(scores.relaxation[points].argmax())]
                step = Step(fleet.curve.points[hardest - span.start], known(scores.value[at]), loosened)
                found[1:] = [Saving(step, int(self._systems[at]), near)]
        return found

    def misses(self, most: int | None = None) -> list[Reading]:
        """The curves that no number of systems would do with, closest first."""
        served = np.zeros(len(self.selection.shown), dtype=bool)
        served[self.selection.owners[self._points]] = True
        meeting = self.scores.per_curve(np.logical_or, self.scores.qualifies).astype(bool)
        # A curve whose every fleet was dropped still has a reading, so it lies among those that serve.
        start = 0 if (meeting & ~served).any() else self._comparable_count
        stop = len(served) if most is None else int(meeting.sum()) + most + len(self.selection.apart)
        readings = self.answer.page(start, stop)
        return [one for one in readings if not served[self.selection.positions[one.curve.id]]][:most]

    def point(self, fleet: Fleet) -> Point:
        return fleet.curve.points[fleet.at - int(self.selection.starts[self._position(fleet)])]

    def contends(self, fleet: Fleet) -> bool:
        return bool(self.selection.contenders[self._position(fleet)])

    def is_apart(self, fleet: Fleet) -> bool:
        return self._position(fleet) in self.selection.apart

    def may_shrink(self, fleet: Fleet) -> bool:
        """Whether a point beyond the end of its curve could save a system."""
        return bool(self._ends_early[self._position(fleet)]) and fleet.systems - self.query.spares > 1

    def outlay(self, fleet: Fleet) -> float | None:
        """What fleets are ranked by."""
        return fleet.hourly_cost if self.by_cost else fleet.accelerators

    def unranked(self, fleet: Fleet) -> str | None:
        if fleet.rank or fleet.would_rank:
            return None
        return self.selection.apart.get(self._position(fleet)) or (
            self.unpriced(fleet) if self.by_cost else why_uncounted(fleet.curve.head)
        )

    def unpriced(self, fleet: Fleet) -> str | None:
        """Why a fleet has no cost."""
        return None if fleet.hourly_cost else self.rates.why_no_cost(fleet.curve.head)

    def is_level(self, fleet: Fleet) -> bool:
        """Whether it is under 5% behind the best."""
        pair = self._against_best(fleet)
        return bool(pair and are_level(pair[1], pair[0]))

    def ties(self, fleet: Fleet) -> bool:
        pair = self._against_best(fleet)
        return bool(pair and math.isclose(*pair))

    def gap(self, fleet: Fleet) -> tuple[int, int] | None:
        """The concurrencies between which it has no point, if that puts the best's lead in doubt.

        Estimates must erase over half of the lead over the runner-up, and nearly all of it over any other.
        """
        pair, estimate = self._against_best(fleet), self._reading(fleet).estimate
        if not (pair and estimate and self.best):
            return None
        ahead, behind = pair[0] * self._shrinks_to(self.best), pair[1] * self._shrinks_to(fleet)
        doubtful = behind - ahead < (pair[1] - pair[0]) / 2 - pair[0] * 1e-9
        doubtful = doubtful and (fleet.rank == 2 or are_level(behind, ahead))
        return (fleet.concurrency, estimate.towards.concurrency) if doubtful else None

    def _against_best(self, fleet: Fleet) -> tuple[float, float] | None:
        ahead, behind = self.best and self.outlay(self.best), self.outlay(fleet)
        return (ahead, behind) if ahead and behind and fleet.rank and fleet.rank > 1 else None

    def _reading(self, fleet: Fleet) -> Reading:
        return Reading(self.scores, self._position(fleet), fleet.at, None, None)

    def _shrinks_to(self, fleet: Fleet) -> float:
        if (estimate := self._reading(fleet).estimate) is None:
            return 1.0
        load = loads(self.query, np.array(estimate.concurrency), np.array(estimate.system_tps))
        return float(whole_systems(load) + self.query.spares) / fleet.systems

    def _position(self, fleet: Fleet) -> int:
        return int(self.selection.owners[fleet.at])

    def _fleets(self, places: Indices, at: Indices | None = None) -> list[Fleet]:
        scores, measures, points = self.scores, self.selection.measures, self._points[places] if at is None else at
        owners, systems = self.selection.owners[points], self._systems[points]
        columns = (
            *(owners, points, self._places[places], self._valued[places], self._contends[places]),
            *(scores.concurrency[points], scores.tps[points], self._load[points], systems),
            *(systems * measures["accelerators_used"][points], systems * self._power_kw[points]),
            *(self._priced.each[points], self._ends_early[owners]),
            self._break_even[owners] if at is None else self._break_even_at[at],
        )
        fleets = []
        for row in zip(*(column.tolist() for column in columns), strict=True):
            position, point, place, valued, contends, each, tps, load, count, used, kw, cost, ends, even = row
            curve = self.selection.shown[position]
            rank = place if valued and contends else None
            would_rank = place + 1 if valued and not contends else None
            size = (int(count), None if math.isnan(used) else int(used), known(kw), known(cost))
            running = self._at_load.running(point)
            # A fleet that may miss its limits may also need more systems, so its size is no upper bound.
            at_most = ends and count - self.query.spares > 1 and running.verdict == "meets"
            break_even = None if rank == 1 or math.isnan(even) else max(even, 0.0)
            per: Per = quote.per if (quote := self._quotes[position]) else "system-hour"
            fleet = Fleet(
                curve, point, rank, would_rank, int(each), tps, load, *size, at_most, break_even, per, running
            )
            fleets.append(fleet._replace(quote=self._quote_at(curve, point), paid=float(self._priced.paid[point])))
        return fleets

    def _quote_at(self, curve: Curve, point: int) -> Quote | None:
        offers = self.rates.offers(curve.id)
        return offers[self._priced.quote[point]] if offers else None

    @cached_property
    def _quotes(self) -> list[Quote | None]:
        """Per curve, the quote of its best fleet."""
        shown, further = self.selection.shown, self.rates.further
        quotes = [self.rates.quotes.get(curve.id) for curve in shown]
        points = self._points[self._priced.quote[self._points] > 0]
        for position, row in zip(
            self.selection.owners[points].tolist(), self._priced.quote[points].tolist(), strict=True
        ):
            quotes[position] = further[shown[position].id][row - 1]
        return quotes

    @cached_property
    def _ends_early(self) -> Flags:
        """Per curve, whether its highest measured load meets the limits and sizes a fleet that is kept."""
        scores = self.scores
        return scores.per_curve(np.logical_or, self._kept & scores.at_highest_load).astype(bool)

    @cached_property
    def _break_even_at(self) -> Floats:
        cheapest = self._cost[self._points[self._contends][0]] if self.by_cost else np.nan
        terms = (self._quotes, self.used, self._power_kw)
        return break_even_prices(self.scores, self._kept, self._systems, float(cheapest), *terms)

    @cached_property
    def _break_even(self) -> Floats:
        """Per curve. At another price another of its points may be the cheapest, so all of them count."""
        return self.scores.per_curve(np.fmax, self._break_even_at)
