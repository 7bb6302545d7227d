"""For a buyer: the acceptance check of a delivered system against the published curve that it was bought on."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.curves import Curve
from dashboard.analysis.own import delivery_wording
from dashboard.analysis.own.acceptance import Acceptance, Outcome
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.wording import requirement
from dashboard.results import metrics
from dashboard.results.point import Point
from dashboard.web.components.parts import hint, table, warning
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

_STAMPS = {"pass": "stamp pass", "fail": "stamp error", "not comparable": "stamp"}


def acceptance(visit: Visit, curve: Curve) -> Children:
    if not visit.published:
        return html.P(f"Not comparable: {visit.answer.model_name} has no published curve. Is the model misnamed?")
    if (published := visit.bought_on) is None:
        return html.P("Choose the curve in your contract to see whether this run matches it.")
    own = [one for one in visit.answer.selection.shown if one.is_own]
    check = Acceptance(curve, Contract(published, visit.query, rates=visit.rates), own)
    header = [
        metrics.concurrency_unit(published.head.workload).capitalize(),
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
            html.P(advice),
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
