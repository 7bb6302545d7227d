"""The bar in which a buyer states what they need, and the filters under it."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.query.presets import PRESETS
from dashboard.analysis.query.selection import FILTERS
from dashboard.results.criteria import FIRST_TOKEN, SPEED, Limit, all_limits
from dashboard.web.components import controls
from dashboard.web.components.glossary import TERMS
from dashboard.web.components.parts import action, attrs, help_tip, hint
from dashboard.web.components.workloads import workload_links
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Slots
from dashboard.web.visit import Visit

_ALWAYS_SHOWN = (FIRST_TOKEN, SPEED)
_MORE_FILTERS = [name for name, rule in FILTERS.items() if not rule.choices]


def requirement_bar(visit: Visit, slots: Slots, *, choose_model: bool = True) -> Component:
    parts: list[Children] = [
        choose_model and controls.select(visit, "model", "Model", className="model"),
        slots.place("presets", className="presets", role="group", **attrs(aria_label="Typical buyers")),
        *(_limit_field(visit, limit) for limit in _ALWAYS_SHOWN),
        slots.menu("more-limits", slots.place("more-limits", html.Span), "more-limits to-left"),
    ]
    return html.Section(parts, className="requirement", **attrs(aria_label="Your requirement"))


def _limit_field(visit: Visit, limit: Limit) -> Component:
    parts = [
        controls.text_field(visit, limit.parameter, limit.label, limit.short_unit if limit.metric.scale == 1 else "")
    ]
    # The limits share one percentile.
    if limit is FIRST_TOKEN:
        parts.append(
            controls.select(visit, "ttft_percentile", ["at", html.Span(" percentile", className="visually-hidden")])
        )
    term = limit.column.partition("_")[0]
    return html.Div([*parts, help_tip(term) if limit in _ALWAYS_SHOWN else None], className="limit")


def _more_limits(visit: Visit) -> Children:
    fields = [_limit_field(visit, limit) for limit in all_limits() if limit not in _ALWAYS_SHOWN]
    return [fields, hint(TERMS["response"].meaning)]


def _more_limits_title(visit: Visit) -> Children:
    """A limit that is set stays in sight."""
    limits = visit.query.other_limits.items()
    set_here = [
        f"{limit.subject.removeprefix('whole ').capitalize()} ≤ {limit.stated(value)}" for limit, value in limits
    ]
    return html.Strong(", ".join(set_here)) if set_here else "More"


def workload_bar(slots: Slots) -> Component:
    return slots.place("workloads", className="workloads", role="group", **attrs(aria_label="Workload"))


def filter_bar(visit: Visit, slots: Slots) -> Component:
    always = [
        html.Div([controls.checklist(visit, name, FILTERS[name].title, className="inline"), help_tip(name)])
        for name in ("status", "availability")
    ]
    more = slots.menu("more-filters", slots.place("more-filters", html.Span), "more-filters")
    return html.Section([*always, more], className="filters", **attrs(aria_label="Filters"))


def _more_filters(visit: Visit) -> Children:
    scope = [controls.select(visit, "round", "Round"), controls.select(visit, "workload", "Workload")]
    return [
        html.Div(scope, className="scope"),
        [controls.checklist(visit, name, FILTERS[name].title) for name in _MORE_FILTERS],
        hint("Tick values to keep only those. With none ticked, all are shown."),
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
        show = action(
            visit, "Show it" if len(selection.excluded) == 1 else "Show all", "show-all", **selection.admitting(query)
        )
        parts.append(html.Span([f"{len(filtered):,} hidden by {', '.join(sorted(reasons))}. ", show]))
    for curve in by_hand:
        rest = tuple(other for other in query.hide if other != curve.id)
        parts.append(html.Span(action(visit, f"Show {curve.label}", f"hide {curve.id}", hide=rest)))
    for name, options, chosen in (
        ("round", selection.rounds, selection.round),
        ("workload", () if selection.load_test else selection.workloads, selection.workload),
    ):
        parts += [
            html.Span(action(visit, f"{option.curves:,} more under “{option.label}”", option.key, **{name: option.key}))
            for option in options
            if option.key != (chosen or "unstated")
        ]
    return parts


SLOTS: dict[str, Builder] = {
    "presets": _presets,
    "workloads": workload_links,
    "more-limits": _more_limits_title,
    "more-filters": _more_filters_title,
    "hidden": _hidden_curves,
}
MENUS: dict[str, Builder] = {"more-limits": _more_limits, "more-filters": _more_filters}
