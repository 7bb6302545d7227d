"""The comparability checklist and the other details, a column per system, differences first."""

from collections import Counter

from dash import html

from dashboard.analysis.compare.comparability import VERDICTS, Check, Fact, Item, checklist, compared_point
from dashboard.analysis.compare.focus import answer_for, reading_in
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.text import listed
from dashboard.web.components.parts import curve_name, hint, table
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

_DETAILS = (
    Fact("System", lambda point: point.system),
    Fact("Result ID", lambda point: point.result_id),
    Fact("Accelerators in the system", lambda point: point.accelerators),
    Fact("Memory per accelerator", lambda point: point.accelerator_memory),
    Fact("CPU", lambda point: point.cpu),
    Fact("Driver", lambda point: point.driver),
    Fact("Operating system", lambda point: point.operating_system),
)


def checklist_table(visit: Visit) -> Children:
    readings = _readings(visit)
    if len(readings) < 2:
        return hint("The checklist needs two systems.")
    checks = checklist(readings)
    found = Counter(check.verdict for check in checks)
    tally = listed(f"{found[verdict]} “{verdict}”" for verdict in VERDICTS if found[verdict])
    closest = "" if all(reading.meets for reading in readings) else " A system with no reading shows its closest point."
    return [
        html.P(f"{len(checks)} checks at the readings compared: {tally}.{closest}", className="checklist-tally"),
        _table(visit, "Comparability checklist", checks),
    ]


def other_details(visit: Visit) -> Children:
    points = [compared_point(reading) for reading in _readings(visit)]
    checks = [Check(Item(fact.title, "", (fact,)), [fact.across(points)]) for fact in _DETAILS]
    checks.sort(key=lambda check: VERDICTS.index(check.verdict))
    return _table(visit, "Other details", checks) if len(points) > 1 else None


def _readings(visit: Visit) -> list[Reading]:
    return [reading_in(answer_for([curve], visit.query, visit.rates), curve) for curve in visit.curves]


def _table(visit: Visit, caption: str, checks: list[Check]) -> Children:
    curves = visit.curves
    header = ["Item", *(curve_name(visit, curve) for curve in curves)]
    rows = [[_item(check), *(_values(check, column) for column in range(len(curves)))] for check in checks]
    classes = [check.verdict.replace(" ", "-") for check in checks]
    return html.Div(table(caption, header, rows, row_classes=classes), className="checklist")


def _item(check: Check) -> Children:
    title: Children = [html.Span(check.verdict, className="verdict"), " ", html.Strong(check.item.title)]
    return [html.Div(title), check.item.why and html.Div(check.item.why, className="hint")]


def _values(check: Check, column: int) -> Children:
    return [
        html.Div(
            [
                len(check.findings) > 1 and html.Span(f"{finding.fact.title}: ", className="fact-title"),
                finding.values[column] or html.Span("not disclosed", className="undisclosed"),
            ],
            className="differing" if finding.verdict == "differs" else None,
        )
        for finding in check.findings
    ]
