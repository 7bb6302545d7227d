"""Which of a visitor's curves the page is about. The tab remembers it, so that no link names one."""

from dataclasses import replace

from dashboard.analysis.curves import Curve
from dashboard.analysis.own.placing import matching_round_and_workload
from dashboard.results.point import OWN_PREFIX
from dashboard.web.stores.curves import StoredCurve, Tab, read_tab
from dashboard.web.visit import Visit


def tab_of(visit: Visit) -> Tab:
    return read_tab(visit.stored.get("curves"))[0]


def own_curves(visit: Visit) -> list[Curve]:
    """The tab's, and those that the server was started with."""
    results = visit.results
    return [curve for model in results.curve_counts for curve in results.of_model(model).curves if curve.is_own]


def focus(visit: Visit) -> Curve | None:
    """The curve last chosen or added, unless the visitor came from another model of which they have one."""
    curves, stored = own_curves(visit), visit.stored.get("curves")
    shown = stored.get("shown") if isinstance(stored, dict) else None
    return max(reversed(curves), key=lambda c: (c.head.model == visit.query.model, c.id == shown), default=None)


def stored_copy(visit: Visit, curve: Curve) -> StoredCurve | None:
    return next((stored for stored in tab_of(visit).curves if stored.id == curve.id), None)


def settle(visit: Visit) -> Visit:
    """The page always shows the curve that it is about."""
    if (curve := focus(visit)) is None:
        return visit
    if curve.head.model != visit.query.model:
        visit = visit.but(model=curve.head.model)
    hidden = tuple(curve_id for curve_id in visit.query.hide if not curve_id.startswith(OWN_PREFIX))
    return replace(visit, query=matching_round_and_workload(visit.results, visit.query.but(hide=hidden), curve))
