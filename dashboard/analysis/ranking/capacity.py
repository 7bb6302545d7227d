"""The answer to a query: every curve's reading, best first."""

from functools import cached_property

import numpy as np

from dashboard.analysis.curves import Results
from dashboard.analysis.query.parameters import Query, QueryError
from dashboard.analysis.query.rates import NO_RATES, Rates
from dashboard.analysis.query.selection import Selection, resolve, select
from dashboard.analysis.ranking.leads import Lead
from dashboard.analysis.ranking.reading import Reading
from dashboard.analysis.ranking.scoring import Scores
from dashboard.results.models import model_name

MOST_IN_COLOUR = 10
_RANKED, _UNRANKED, _MISSES, _APART = range(4)


class Answer:
    """Readings in order: ranked, meeting the limits but unranked, missing them (closest first), listed apart.

    The order is computed for all curves at once; a `Reading` is built only when it is looked at.
    """

    def __init__(self, selection: Selection, query: Query, rates: Rates) -> None:
        self.selection, self.query, self.rates = selection, query, rates
        self.scores = scores = Scores(selection, query, rates)
        self.ranking, self.metric = scores.ranking, scores.ranking.metric
        self.model_name = model_name(query.model or "")

        self._best = best = scores.least_per_curve(scores.qualifies, scores.preferences)
        meets = best >= 0
        value = scores.value[best]
        group = np.where(meets, np.where(np.isfinite(value), _RANKED, _UNRANKED), _MISSES)
        group[list(selection.apart)] = _APART
        closeness = scores.per_curve(np.minimum, scores.relaxation)
        merit = np.where(group == _RANKED, value, np.where(meets, scores.tps[best], -closeness))
        self._order = np.lexsort((selection.id_order, np.where(meets, scores.ttft[best], 0), -merit, group))

        # Curves listed apart take the headline only when they are all there is.
        self._contends = contends = selection.contenders | (not selection.contenders.any())
        self._ranked = contends & (group == _RANKED)
        self._guest = ~contends & (group == _RANKED)  # own curves, which are only told where they would rank
        self._places = np.empty(len(group), dtype=int)
        self._places[self._order] = np.cumsum(self._ranked[self._order])
        self._built: dict[int, Reading] = {}

        self.contender_count = int(contends.sum())
        self.meeting_count = int((contends & meets).sum())
        self.ranked_count = int(self._ranked.sum())

    @cached_property
    def readings(self) -> list[Reading]:
        return [self._reading(position) for position in self._order.tolist()]

    def page(self, start: int, stop: int) -> list[Reading]:
        """Part of `readings`, without building the rest."""
        return [self._reading(position) for position in self._order[start:stop].tolist()]

    def reading_of(self, curve_id: str) -> Reading | None:
        position = self.selection.positions.get(curve_id)
        return None if position is None else self._reading(position)

    @cached_property
    def first(self) -> Reading | None:
        """The reading that the headline is about: the leader, else the first that meets or comes closest."""
        contenders = self._order[self._contends[self._order]]
        return self._reading(int(contenders[0])) if len(contenders) else None

    def at_rank(self, rank: int) -> Reading | None:
        return self._reading(int(self._ranking[rank - 1])) if 1 <= rank <= self.ranked_count else None

    def lead_over(self, reading: Reading) -> Lead | None:
        """The lead that the system ranked just above has over this one."""
        ahead = self.at_rank(reading.rank - 1) if reading.rank else None
        return Lead(ahead, reading) if ahead else None

    def twin_leads(self, reading: Reading, *, above_only: bool = False) -> list[Lead]:
        """Leads that vanish at equal load between it and the ranked systems up to nine places away, best first."""
        place = reading.rank or reading.would_rank
        ranks = range(place - MOST_IN_COLOUR + 1, place if above_only else place + MOST_IN_COLOUR) if place else ()
        others = (other for other in map(self.at_rank, ranks) if other and other is not reading)
        return [lead for other in others if (lead := Lead.between(reading, other)).vanishes_at_equal_load]

    @property
    def leads(self) -> list[Lead]:
        return [lead for reading in self.readings if (lead := self.lead_over(reading))]

    @cached_property
    def featured(self) -> list[Reading]:
        """The curves to draw in colour: guests, those the user picked, then the best, in ranking order."""
        order, selection = self._order, self.selection
        picked = [selection.positions[id] for id in self.query.highlight if id in selection.positions]
        published = [position for position in picked if not selection.guests[position]]
        published += order[~selection.guests[order]][:MOST_IN_COLOUR].tolist()
        chosen = selection.guests.copy()
        chosen[list(dict.fromkeys(published))[:MOST_IN_COLOUR]] = True
        return [self._reading(position) for position in order[chosen[order]].tolist()]

    @property
    def mixes_estimated_power(self) -> bool:
        """Power per point is estimated by MLCommons for some ranked systems and declared for others."""
        estimated = self.selection.power_estimated[self._ranked]
        return self.ranking.uses_power and bool(estimated.any() and not estimated.all())

    @cached_property
    def _ranking(self) -> list[int]:
        return list(self._order[self._ranked[self._order]].tolist())

    def _reading(self, position: int) -> Reading:
        if position not in self._built:
            place = int(self._places[position])
            rank, would_rank = place if self._ranked[position] else None, place + 1 if self._guest[position] else None
            self._built[position] = Reading(self.scores, position, int(self._best[position]), rank, would_rank)
        return self._built[position]


def answer(results: Results, query: Query, rates: Rates = NO_RATES) -> Answer:
    """Raises QueryError if the query names a model, round or workload that has no curves."""
    query, problems = resolve(results, query)
    if problems:
        raise QueryError(problems)
    return Answer(select(results, query), query, rates)
