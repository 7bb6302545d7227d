"""For a buyer: the acceptance check of a delivered system against the published curve that it was bought on."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.own import delivery_wording
from dashboard.analysis.own.acceptance import Acceptance, Outcome
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.wording import requirement
from dashboard.results import metrics
from dashboard.results.own import TABLE
from dashboard.results.point import Point
from dashboard.web.components.acceptance import verdict_headline
from dashboard.web.components.downloads import kit_link, record_links
from dashboard.web.components.parts import hint, table, warning
from dashboard.web.markup import Children
from dashboard.web.pages.your_curve.focus import focus
from dashboard.web.visit import Visit

_STAMPS = {"pass": "stamp pass", "fail": "stamp error", "not comparable": "stamp"}


def contract_in(visit: Visit) -> Contract | None:
    """The one that the link describes."""
    return Contract(visit.bought_on, visit.query, rates=visit.rates) if visit.bought_on else None


def check_in(visit: Visit) -> Acceptance | None:
    contract, curve = contract_in(visit), focus(visit)
    own = [one for one in visit.answer.selection.shown if one.is_own]
    return Acceptance(curve, contract, own) if contract and curve else None


def headline(visit: Visit, check: Acceptance) -> Children:
    links = [
        html.A("Figures, kit and record", href="#acceptance", className="fix"),
        html.A("See where it would rank instead", href=visit.link(compare=())),
    ]
    terms = html.P(f"{check.delivered.label} is held to {check.published.label}, {requirement(visit.query)}.")
    return [verdict_headline(check), terms, html.P(links, className="onward")]


def acceptance(visit: Visit) -> Children:
    if not visit.published:
        return html.P(f"Not comparable: {visit.answer.model_name} has no published curve. Is the model misnamed?")
    if (check := check_in(visit)) is None:
        return html.P("Choose the curve in your contract to see whether this run matches it.")
    files = html.P([kit_link(visit) if check.contracted else None, *record_links(visit)], className="files")
    header = [
        metrics.concurrency_unit(check.published.head.workload).capitalize(),
        "Result",
        *("Published tokens/s", "Your tokens/s", "Difference in tokens/s"),
        f"First token at P{visit.query.ttft_percentile}: published → yours (ms)",
        "Tokens/s per user: published → yours",
    ]
    rows = [_row(one, visit.query.ttft_percentile, one.published is check.contracted) for one in check.shared]
    tone = {"pass": "mixed" if check.reservations else "pass", "fail": "fail"}.get(check.at_requirement.verdict, "")
    verdict = html.P(check.headline, className=f"verdict {tone}")
    if check.obstacles:
        advice = "For a verdict, run the MLPerf Endpoints client on the same model, dataset and hardware."
        limits = check.latency.sentences if check.latency and visit.query.has_limits else []
        return [
            verdict,
            html.P(" ".join(limits)) if limits else None,
            *map(warning, check.reservations),
            None if check.delivered.head.source_format == TABLE else html.P(advice),  # a table is told its columns
            files,
        ]
    return [
        verdict,
        *map(warning, check.reservations),
        html.P(delivery_wording.why_there(check.contract)) if check.contract.fleet else None,
        html.P(f"Your limits: {requirement(visit.query)}. {check.tally}"),
        *map(warning, check.cautions),
        table("Acceptance per concurrency", header, rows, figures=range(2, 7)) if rows else None,
        check.unshared and hint(check.unshared),
        hint(delivery_wording.METHOD),
        files,
    ]


def _stamp(outcome: Outcome) -> Component:
    return html.Span(outcome.verdict.capitalize(), className=_STAMPS[outcome.verdict])


def _row(outcome: Outcome, percentile: int, contracted: bool) -> list[Children]:
    def wait(point: Point | None) -> str:
        return metrics.milliseconds(value) if point and (value := point.ttft(percentile)) else "–"

    def speed(point: Point | None) -> str:
        return metrics.speed(point.interactivity) if point and point.interactivity else "–"

    pair, either = (outcome.published, outcome.delivered), outcome.published or outcome.delivered
    assert either
    offline = either.offline == "dedicated"
    load = "Offline" if offline else f"{either.concurrency:,}"
    return [
        html.Strong(f"{load} (contracted)") if contracted else load,
        [_stamp(outcome), outcome.why],
        *(metrics.amount(point.system_tps) if point else "–" for point in pair),
        outcome.difference or "–",
        *("–" if offline else " → ".join(map(write, pair)) for write in (wait, speed)),
    ]
