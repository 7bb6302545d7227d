"""Where one of a user's own curves would stand among the published ones."""

from typing import NamedTuple

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.presets import PRESETS, Preset
from dashboard.analysis.query.selection import FILTERS, select
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer, answer
from dashboard.analysis.ranking.leads import Lead
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.text import counted


class Placing(NamedTuple):
    answer: Answer
    reading: Reading

    @property
    def place(self) -> str:
        """ "no. 2 of 4", counting the curve itself and the published ones that are ranked."""
        if self.reading.would_rank:
            return f"no. {self.reading.would_rank:,} of {self.answer.ranked_count + 1:,}"
        return "not ranked" if self.reading.meets else "not met"

    @property
    def carried(self) -> str | None:
        point = self.reading.point
        return point and f"{wording.figure(self.answer, self.reading)} across {wording.load(point)}"

    @property
    def headline(self) -> str:
        name = "Your curve (unverified)"
        if not self.reading.meets:
            points = counted(len(self.reading.curve.points), "point")
            return f"{name} was read with {points}, and none meets these limits."
        if self.reading.would_rank:
            return f"{name} would rank {self.place}, with {self.carried}."
        return f"{name} carries {self.carried}."

    @property
    def remarks(self) -> list[str]:
        reading, query = self.reading, self.answer.query
        if not reading.meets:
            step = reading.next_step
            return [f"{wording.offer(reading, step, query)}."] if step else wording.remarks(self.answer, reading)
        if reading.unranked:
            return [f"Not ranked: {reading.unranked}."]
        if not reading.would_rank:
            return ["No published curve is shown to rank it against."]
        notes = [] if self.answer.ranked_count else ["No published system is ranked at these limits."]
        return notes + list(map(self._margin, self._leads()))

    @property
    def cautions(self) -> list[str]:
        point, query = self.reading.point, self.answer.query
        notes = [
            doubt
            for lead in self._leads()
            if lead.ahead is self.reading and (doubt := wording.doubt_about(lead, query))
        ]
        notes += wording.caveats(point) if point else []
        hidden = not FILTERS["availability"].lets_through(self.reading.curve, query.availability)
        if hidden and self.reading.would_rank:
            notes.append("Once published it would be hidden here, by its availability.")
        return notes

    def _margin(self, lead: Lead) -> str:
        we_lead = lead.ahead is self.reading
        other = (lead.behind if we_lead else lead.ahead).curve.label
        if lead.level:
            return f"Level with {other}: under 5% apart."
        if we_lead:
            return f"{other} is {1 - 1 / lead.ratio:.0%} behind."
        return (
            f"{other} gives {lead.ratio:,.1f}× as much."
            if lead.ratio >= 2
            else f"{other} is {lead.ratio - 1:.0%} ahead."
        )

    def _leads(self) -> list[Lead]:
        """The leads between it and the published readings ranked just above and just below it."""
        if not (place := self.reading.would_rank):
            return []
        above, below = self.answer.at_rank(place - 1), self.answer.at_rank(place)
        return [Lead(a, b) for a, b in ((above, self.reading), (self.reading, below)) if a and b]


def placing(found: Answer, curve: Curve) -> Placing:
    """The answer must be for the curve's model, and not hide it."""
    reading = found.reading_of(curve.id)
    assert reading
    return Placing(found, reading)


def matching_round_and_workload(results: Results, query: Query, curve: Curve) -> Query:
    """The query with the curve's own round and workload kind, if any published curve shares them."""
    for name in ("round", "workload"):
        selection, wanted = select(results, query), getattr(curve.head, name)
        if wanted != getattr(selection, name) and wanted in [option.key for option in getattr(selection, f"{name}s")]:
            query = query.but(**{name: wanted})
    return query


def under_presets(results: Results, curve: Curve) -> list[tuple[Preset, Placing]]:
    """As a buyer would see it who opens its model and changes nothing but the preset."""
    query = matching_round_and_workload(results, Query(model=curve.head.model), curve)
    return [(preset, placing(answer(results, preset.applied_to(query)), curve)) for preset in PRESETS]
