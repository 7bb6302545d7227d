"""Guide: what a buyer needs to know to read the other pages."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.presets import PRESETS
from dashboard.results.text import slug
from dashboard.web.components.glossary import TERMS
from dashboard.web.components.parts import attrs
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.visit import Visit

_ASK_FOR = (
    "Throughput at your own limits and percentile, from a measured point. Never the peak.",
    "A point near your limits, if the published curve has a gap there.",
    "The result ID, review status, division and availability, with a date for anything in Preview.",
    "The accelerators, nodes, power, precision and software versions of that very point, and that the quote is for "
    "the same.",
    "An acceptance run on the delivered system, with the shortfall that you will tolerate written down.",
)
_NOT_TOLD = (
    "How your prompts will do. Their lengths and how much they repeat change every figure.",
    "Whether the answers are good enough for your task. It only checks accuracy against a reference.",
    "What happens under bursts or failures, or over months. Each point is one run at a steady load.",
    "Price, support, delivery times or the electricity used. Power figures are ratings, not measurements.",
    "Anything about other models, or systems that nobody submitted.",
)


def _terms(*keys: str) -> Component:
    entries = [part for key in keys for part in (html.Dt(TERMS[key].name), html.Dd(TERMS[key].meaning))]
    return html.Dl(entries)


def _bullets(texts: tuple[str, ...]) -> Component:
    return html.Ul([html.Li(text) for text in texts])


def _buyers(visit: Visit) -> Component:
    """Each link opens the default model without filters, so that it shows what the preset alone does."""
    entries: list[Component] = []
    for preset in PRESETS:
        query = preset.applied_to(Query(model=visit.results.default_model))
        link = html.A(preset.name, href=f"{visit.site.prefix}/?{query.search()}")
        entries += [html.Dt(link), html.Dd(preset.assumes)]
    return html.Dl(entries)


def _page_link(visit: Visit, text: str, path: str) -> Component:
    return html.A(text, href=visit.link(path), **attrs(data_keeps_query=""))


def _sections(visit: Visit) -> dict[str, list[Children]]:
    return {
        "The five measures": [
            _terms("throughput", "interactivity", "ttft", "response", "concurrency"),
            html.P(
                "Raise the concurrency and the system produces more in all, while each user waits longer and gets "
                "tokens more slowly. That is the trade-off: the peak comes with slow service. Set the limits that "
                "your users need, then ask what each system carries within them."
            ),
        ],
        "Why the curve is a staircase": [
            html.P(
                "Each dot is a run that was measured; nothing between two dots was. The line shows the worse of the "
                "two, so it never promises more than was shown. Vendors choose where to measure, and "
                "a wide step can make a good system look weak at your limits: a gap is not a lead."
            ),
            html.P(
                "The shaded side of the chart misses the limit on its axis: drag the line to move that limit. A faded "
                "stretch misses another, such as the first token's. The ring is the best point left."
            ),
            _terms("reading", "level"),
            html.P([_page_link(visit, "Compare", "/compare"), " shows what else lies behind a lead."]),
        ],
        "Three typical buyers": [_buyers(visit)],
        "The labels on a result": [_terms("status", "availability", "division")],
        "Peer review and audits": [
            html.P(
                "Submitters set up and tune their own systems. Automated checks come first; then recent "
                "submitters, competitors among them, have some weeks to examine the files and object. A published "
                "result can still be challenged, audited by a third party, and invalidated. Verified means reviewed; "
                "it does not mean that someone else repeated the run."
            )
        ],
        "If your vendor has no result": [
            html.P(
                [
                    "Do not borrow another vendor's figure for the same chip: software and tuning matter too. Ask "
                    "them to submit, or to run the benchmark and send you its files. Open those under ",
                    _page_link(visit, "Your curve", "/your-curve"),
                    " to see where they would rank. They stay unverified, and figures from any other load test "
                    "cannot be ranked with MLPerf results at all.",
                ]
            )
        ],
        "What to ask for in an RFP": [
            _bullets(_ASK_FOR),
            html.P([_page_link(visit, "Bids", "/bids"), " writes such a request, and checks what comes back."]),
        ],
        "What the benchmark does not tell you": [_bullets(_NOT_TOLD)],
        "Earlier generations": [
            html.P(
                [
                    _page_link(visit, "History", "/history"),
                    " shows the best system of each round of MLPerf Inference. That is another benchmark, and its "
                    "figures cannot be compared with these.",
                ]
            )
        ],
    }


def _layout(visit: Visit, slots: Slots) -> Children:
    lede = (
        "MLPerf® Endpoints measures an AI serving system at several loads, light to heavy, that its vendor "
        "chooses. Each result is a curve, and the point on it that matters depends on how long your users will wait. "
        "Output is counted in tokens, which are words or parts of words."
    )
    head = [html.H1("Buy the throughput that your users can live with, not the peak."), html.P(lede, className="lede")]
    sections = [
        html.Section([html.H2(title, id=slug(title)), html.Div(content)], className="block")
        for title, content in _sections(visit).items()
    ]
    return html.Article([html.Div(head, className="headline"), *sections], className="guide")


PAGE = Page("/guide", "Guide", _layout, order=6)
