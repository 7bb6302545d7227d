"""Where one of a user's own curves would stand among the published ones."""

from dashboard.analysis.compare.focus import reading_in
from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.own.wording import Placing
from dashboard.analysis.query.load_tests import Work
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.presets import PRESETS, Preset
from dashboard.analysis.query.selection import FILTERS, select
from dashboard.analysis.ranking.capacity import Answer, answer
from dashboard.analysis.ranking.leads import Lead


def placing(found: Answer, curve: Curve) -> Placing:
    """The answer must be for the curve's model, and not hide it."""
    reading = reading_in(found, curve)
    place = reading.would_rank
    above, below = (found.at_rank(place - 1), found.at_rank(place)) if place else (None, None)
    leads = [Lead(ahead, behind) for ahead, behind in ((above, reading), (reading, below)) if ahead and behind]
    # Its place is as doubtful when a curve that it equals at equal load is further away.
    leads += [lead for lead in found.twin_leads(reading) if lead not in leads]
    hidden = not FILTERS["availability"].lets_through(curve, found.query.availability)
    return Placing(found, reading, leads, hidden)


def matching_round_and_workload(results: Results, query: Query, curve: Curve) -> Query:
    """The query with the curve's own round and workload kind, if any published curve shares them."""
    query = query.but(workload=None) if Work.named(query.workload) else query
    for name in ("round", "workload"):
        selection, wanted = select(results, query), getattr(curve.head, name)
        if wanted != getattr(selection, name) and wanted in [option.key for option in getattr(selection, f"{name}s")]:
            query = query.but(**{name: wanted})
    return query


def under_presets(results: Results, curve: Curve) -> list[tuple[Preset, Placing]]:
    """As a buyer would see it who opens its model and changes nothing but the preset."""
    query = matching_round_and_workload(results, Query(model=curve.head.model), curve)
    return [(preset, placing(answer(results, preset.applied_to(query)), curve)) for preset in PRESETS]
