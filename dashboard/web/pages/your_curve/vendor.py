"""For a vendor: the official checks, region coverage, rank under each preset, and unclaimed capacity."""

import math

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.curves import Curve
from dashboard.analysis.own.placing import under_presets
from dashboard.analysis.own.wording import dominated_sentences, gap_sentences
from dashboard.readers.mlperf.findings import BrokenRule, CheckerReport
from dashboard.readers.submissions import NOT_CHECKED, Coverage, coverage
from dashboard.results.text import counted
from dashboard.web.components.parts import attrs, hint, table, warning
from dashboard.web.markup import Children
from dashboard.web.pages.your_curve.focus import stored_copy
from dashboard.web.visit import Visit


def check_of(visit: Visit, curve: Curve) -> CheckerReport | None:
    stored = stored_copy(visit, curve)
    return stored.check if stored else None


def findings(visit: Visit, curve: Curve) -> Children:
    stored = stored_copy(visit, curve)
    if stored is None:
        return html.P("Not checked here. Drop its files on this page, or run “endpoints-dashboard check” on them.")
    if (check := stored.check) is None:
        return html.P(f"Not checked. {NOT_CHECKED}")
    about = f"Run with endpoints-submission-cli {check.checker_version} on the files as they were uploaded. "
    return [
        html.P(check.summary, className="verdict"),
        html.Ul(list(map(_finding, check.findings)), className="findings") if check.findings else None,
        hint(about + "Passing is no review: the curve stays unverified."),
    ]


def _finding(finding: BrokenRule) -> Component:
    cases = [html.Li([case.message, html.Span(case.place, className="hint")]) for case in finding.cases]
    if finding.unlisted:
        cases.append(html.Li(f"And {finding.unlisted:,} more, which “endpoints-dashboard check” lists."))
    heading = [
        html.Span(finding.severity.capitalize(), className=f"stamp {finding.severity}"),
        html.Strong(finding.title),
        html.Span(finding.reference, className="hint"),
    ]
    others = html.Details([html.Summary(f"{counted(finding.count - 1, 'more place')}"), html.Ul(cases[1:])])
    fix = html.P([html.Strong("Fix: "), finding.fix]) if finding.fix else None
    return html.Li([html.P(heading), html.Ul(cases[:1]), others if cases[1:] else None, fix])


def regions(visit: Visit, curve: Curve) -> Children:
    covered = coverage(curve.points, check_of(visit, curve))
    if covered is None:
        return html.P("Regions apply to v1.0 MLPerf runs at fixed concurrency, and this is not one.")
    rows = [
        [
            region.name,
            f"{region.start:,}–{region.end:,}",
            "; ".join(f"{concurrency:,}" for concurrency in region.concurrencies)
            or (html.Span("No point", className="stamp error") if region.required else "none needed"),
        ]
        for region in covered.regions
    ]
    return [
        html.P(covered.summary, className="verdict"),
        [_axis(covered, curve), table("Region coverage", ["Region", "Concurrency", "Points"], rows)] if rows else None,
        hint(covered.basis),
    ]


def _axis(covered: Coverage, curve: Curve) -> Component:
    """Regions as bars over a logarithmic concurrency axis. They have a row each, as Ultra low overlaps others."""
    measured = [point.concurrency for point in curve.steps]
    low, high = 0.8, max(covered.regions[-1].end, *measured, 2) * 1.15

    def share(concurrency: float) -> float:
        return math.log(concurrency / low) / math.log(high / low)

    rows = []
    for region in covered.regions:
        left, right = share(region.start - 0.2), share(max(region.start, region.end) + 0.2)
        look = "band" if region.concurrencies or not region.required else "band lacking"
        bar = html.Span(className=look, style={"left": f"{left:.2%}", "width": f"{right - left:.2%}"})
        dots = [html.Span(className="dot", style={"left": f"{share(c):.2%}"}) for c in region.concurrencies]
        rows += [html.Span(region.name), html.Div([bar, *dots], className="track")]
    decades = [10**power for power in range(10) if 10**power < high / 1.3]
    ticks = [html.Span(f"{tick:,}", style={"left": f"{share(tick):.2%}"}) for tick in decades[:: 1 + len(decades) // 6]]
    rows += [html.Span("Concurrency"), html.Div(ticks, className="track ticks")]
    label = "The regions and their points on the concurrency axis. The table below lists them."
    return html.Div(rows, className="regions", role="img", **attrs(aria_label=label))


def ranks(visit: Visit, curve: Curve) -> Children:
    rows = [
        [
            html.A(preset.name, href=visit.link("/", **preset.changes(visit.query))),
            html.Strong(placing.place, className="place"),
            [html.P(placing.carried), hint(" ".join(placing.remarks)), *map(warning, placing.cautions)],
        ]
        for preset, placing in under_presets(visit.results, curve)
    ]
    return table("Rank under each preset", ["Buyer", "Would rank", "Reading"], rows)


def unclaimed_capacity(visit: Visit, curve: Curve) -> Children:
    sentences = gap_sentences(curve) + dominated_sentences(curve, visit.query.ttft_percentile)
    return [
        hint("Buyers are shown measured points only. The widest gaps between steps come first."),
        html.Ul(list(map(html.Li, sentences)), className="advice"),
    ]
