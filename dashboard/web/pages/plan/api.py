"""The fleets against per-token APIs."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan import per_token_wording, purchase_wording
from dashboard.web.components.parts import hint
from dashboard.web.editing import store_button
from dashboard.web.markup import Children, Html
from dashboard.web.page import Builder, Slots
from dashboard.web.pages.plan.figures import figure
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

_MOST_LISTED = 10


def section(slots: Slots) -> Component:
    prices = [
        html.Div([html.H2("Or pay per token?"), hint("Enter an API's prices to compare.")], className="sheet-head"),
        slots.place("api_prices", className="sheet"),
        slots.place("comparisons", className="comparisons"),
    ]
    chart = figure(slots, "api", "Cost a year by daily volume, for fleet and API. The text beside it has the figures.")
    return html.Section([html.Div(prices), chart], className="ruled edited plan-columns api")


def _comparisons(visit: Visit) -> Children:
    plan = visit.review.plan
    parts: list[Children] = [html.P(html.Strong(text)) for text in purchase_wording.dearer_than_api(plan)]
    for cheapest, *others in list(plan.comparisons.values())[:_MOST_LISTED]:
        verdict, *rest = per_token_wording.sentences(cheapest, plan.rates.currency)
        rest += [per_token_wording.verdict(other, plan.rates.currency) for other in others]
        row, name = cheapest.entry.application.id, cheapest.entry.name
        chart = store_button("Chart it", STORE, "show", "link", subject=row, aria_label=f"Chart it: {name}")
        parts += [
            html.P([verdict, chart if len(plan.comparisons) > 1 and cheapest.annual_cost else None]),
            hint(" ".join(rest)),
        ]
    if (unlisted := len(plan.comparisons) - _MOST_LISTED) > 0:
        parts.append(hint(f"The workbook has {unlisted:,} more."))
    return parts and Html([parts, html.P(per_token_wording.UNMEASURED, className="caution")])


SLOTS: dict[str, Builder] = {"comparisons": _comparisons}
