"""What is known about a curve as a whole."""

from collections import Counter
from collections.abc import Callable, Mapping

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.compare import comparability
from dashboard.analysis.curves import Curve
from dashboard.analysis.query.selection import round_name
from dashboard.analysis.ranking import wording
from dashboard.analysis.systems.matrix import same_system
from dashboard.results.metrics import POWER, exact
from dashboard.results.models import model_name
from dashboard.results.point import Point
from dashboard.results.text import MAX_TEXT, listed, stated, web_link
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

_MOST_OTHER_RESULTS = 12


def provenance(visit: Visit, curve: Curve) -> Children:
    head = curve.head
    status = "Provisional (peer review pending)" if head.status == "provisional" else head.status.capitalize()
    due = (
        f", due to be Available by {head.available_by}" if head.availability == "Preview" and head.available_by else ""
    )
    url = web_link(head.source_url)
    retrieved = head.retrieved and f"Retrieved {head.retrieved}."
    obtained = " ".join(filter(None, (retrieved, head.obtained and f"Figures: {head.obtained}.")))
    source = html.A(url.partition("://")[2], href=url, rel="noreferrer") if url else "No public address"
    facts: dict[str, Children] = {
        "Submitted by": head.organization,
        "System": head.system,
        **({} if curve.is_own else {"Also tested on": _other_results(visit, curve)}),
        "Result ID": head.result_id or "None",
        "Review status": [html.Strong(status), _aside(f"Basis: {head.status_basis or 'none recorded'}.")],
        "Availability": head.availability and [html.Strong(head.availability), due],
        "Division": head.division,
        "Round": comparability.ROUND.of(head),
        "Source": [source, _aside(obtained)],
    }
    if head.source_path and head.source_kind == "mlperf":
        place = html.A("the source", href=url, rel="noreferrer") if url else "the source"
        facts["Submitter's notes"] = ["In ", place, ", under ", html.Code(f"{head.source_path}/docs")]
    return _list(facts)


def _other_results(visit: Visit, curve: Curve) -> Children:
    """Without their figures, which would not compare with this model's."""
    others = same_system(visit.results, curve)
    runs = Counter(one.head.model for one in (curve, *others))
    links = []
    for other in others[:_MOST_OTHER_RESULTS]:
        head = other.head
        link = html.A(model_name(head.model), href=visit.curve_link(other))
        tags = [html.Span(word, className="tag") for word in wording.qualifiers(other)]
        which = head.result_id or f"{head.workload}, {round_name(head.round)}"
        links.append(html.Div([link, *tags, runs[head.model] > 1 and _aside(which)]))
    if len(others) > len(links):
        links.append(html.Div(f"and {len(others) - len(links):,} more"))
    row = html.A("See it on Systems", href=visit.link("/systems", find=curve.id[:MAX_TEXT], page=1))
    return [links or html.Div("No other model"), html.Div(row, className="hint")]


def system_facts(visit: Visit, curve: Curve) -> Children:
    head = curve.head

    def each(value_of: Callable[[Point], str | None]) -> str | None:
        """A column that may change from point to point."""
        values = list(dict.fromkeys(filter(None, map(value_of, curve.points))))
        return f"{listed(values)} (varies by point)" if len(values) > 1 else next(iter(values), None)

    hardware = {
        "Accelerators": "None (CPU only)" if head.accelerators == 0 else _accelerators(curve),
        **({} if head.accelerators == 0 else {"Memory each": head.accelerator_memory}),
        "Nodes": head.nodes and f"{head.nodes:,}",
        "CPU": _counted(head.cpus, head.cpu),
        "Power": _power(curve),
        "Cooling": head.cooling,
    }
    software = {
        "Serving": each(lambda point: stated(point.software) or stated(point.framework)),
        "Driver": head.driver,
        "Operating system": head.operating_system,
        "Precision": each(comparability.PRECISION.of),
        "Speculative decoding": each(comparability.SPECULATION.of),
    }
    scored = [
        [scores, _aside(f"at {wording.load(point)}")]
        for point in curve.points
        if (scores := comparability.ACCURACY.of(point))
    ]
    workload = {
        "Model": comparability.MODEL.of(head),
        "Workload": head.workload,
        "Dataset": comparability.DATASET.of(head),
        "Speed measure": each(comparability.SPEED_BASIS.of),
        "Accuracy": scored,
    }
    groups = {"Hardware": hardware, "Software": software, "Workload": workload}
    return [html.Div([html.H3(title), _list(facts)]) for title, facts in groups.items()]


def _counted(count: int | None, name: str | None) -> str | None:
    return f"{count:,}× {name or 'model not disclosed'}" if count else name


def _accelerators(curve: Curve) -> Children:
    head = curve.head
    used = sorted({point.accelerators_used for point in curve.points if point.accelerators_used})
    part = used and used != [head.accelerators] and _aside(f"Points use {listed(map(exact, used), 'or')}.")
    whole = _counted(head.accelerators, head.accelerator)
    return whole and [whole, part or None]


def _power(curve: Curve) -> Children:
    head = curve.head
    total = head.system_power_kw or max((point.power_kw or 0 for point in curve.points), default=0)
    if not total:
        return None
    basis = {True: "MLC Estimated Power. ", False: "Declared by the submitter. ", None: ""}[head.power_estimated]
    return [POWER.text(total), _aside(f"{basis}Provisioned, not measured.")]


def _aside(text: str) -> Component:
    return html.Div(text, className="hint")


def _list(facts: Mapping[str, Children]) -> Component:
    missing = html.Span("Not disclosed", className="undisclosed")
    entries = [part for name, value in facts.items() for part in (html.Dt(name), html.Dd(value or missing))]
    return html.Dl(entries, className="facts")
