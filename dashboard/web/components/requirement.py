"""The bar in which a buyer states what they need, and the filters under it."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.query.presets import PRESETS
from dashboard.analysis.query.selection import FILTERS
from dashboard.web.components import controls
from dashboard.web.components.markup import Children
from dashboard.web.components.parts import action, attrs, help_tip
from dashboard.web.page import Builder, Slots
from dashboard.web.visit import Visit

_MORE_FILTERS = [name for name, rule in FILTERS.items() if not rule.choices]


def requirement_bar(visit: Visit, slots: Slots, *, choose_model: bool = True) -> Component:
    first_token = [
        controls.text_field(visit, "max_ttft", "First token within", "ms"),
        controls.select(visit, "ttft_percentile", ["at", html.Span(" percentile", className="visually-hidden")]),
        help_tip("ttft"),
    ]
    speed = [controls.text_field(visit, "min_interactivity", "Speed at least", "tokens/s"), help_tip("interactivity")]
    return html.Section(
        [
            controls.select(visit, "model", "Model", className="model") if choose_model else None,
            slots.place("presets", className="presets undimmed", role="group", **attrs(aria_label="Typical buyers")),
            html.Div(first_token, className="limit"),
            html.Div(speed, className="limit"),
        ],
        className="requirement",
        **attrs(aria_label="Your requirement"),
    )


def filter_bar(visit: Visit, slots: Slots) -> Component:
    always = [
        html.Div([controls.checklist(visit, name, FILTERS[name].title, className="inline"), help_tip(name)])
        for name in ("status", "availability")
    ]
    more = slots.menu("more-filters", slots.place("more-filters", html.Span, className="undimmed"), "more-filters")
    return html.Section([*always, more], className="filters", **attrs(aria_label="Filters"))


def _more_filters(visit: Visit) -> Children:
    scope = [controls.select(visit, "round", "Round"), controls.select(visit, "workload", "Workload")]
    return [
        html.Div(scope, className="scope"),
        [controls.checklist(visit, name, FILTERS[name].title) for name in _MORE_FILTERS],
        html.P("Tick values to keep only those. With none ticked, all are shown.", className="hint"),
    ]


def _presets(visit: Visit) -> Children:
    return [
        html.A(
            preset.name,
            href=visit.link(**preset.changes(visit.query), page=1),
            **attrs(
                data_key=preset.name,
                data_tip=preset.assumes,
                aria_description=preset.assumes,
                aria_current="true" if preset.matches(visit.query) else None,
            ),
        )
        for preset in PRESETS
    ]


def _more_filters_title(visit: Visit) -> str:
    active = sum(bool(getattr(visit.query, name)) for name in _MORE_FILTERS)
    return f"More filters ({active} on)" if active else "More filters"


def _hidden_curves(visit: Visit) -> Children:
    """What the filters hide, each with the click that brings it back."""
    selection, query = visit.answer.selection, visit.query
    by_hand = [curve for curve, by in selection.excluded if by == ("hide",)]
    filtered = [(curve, by) for curve, by in selection.excluded if by != ("hide",)]
    parts: list[Children] = []
    if filtered:
        reasons = {FILTERS[name].title.lower() for _, by in filtered for name in by if name != "hide"}
        fix = action(
            visit, "Show it" if len(selection.excluded) == 1 else "Show all", "show-all", **selection.admitting(query)
        )
        parts.append(html.Span([f"{len(filtered):,} hidden by {', '.join(sorted(reasons))}. ", fix]))
    for curve in by_hand:
        rest = tuple(other for other in query.hide if other != curve.id)
        parts.append(html.Span(action(visit, f"Show {curve.label}", f"hide {curve.id}", hide=rest)))
    for name, options, chosen in (
        ("round", selection.rounds, selection.round),
        ("workload", selection.workloads, selection.workload),
    ):
        parts += [
            html.Span(action(visit, f"{option.curves:,} more under “{option.label}”", option.key, **{name: option.key}))
            for option in options
            if option.key != (chosen or "unstated")
        ]
    return parts


SLOTS: dict[str, Builder] = {"presets": _presets, "more-filters": _more_filters_title, "hidden": _hidden_curves}
MENUS: dict[str, Builder] = {"more-filters": _more_filters}
