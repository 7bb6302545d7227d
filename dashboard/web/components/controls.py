"""Controls bound to the query's parameters: any page may place one, and the URL follows it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component
from pydantic import BaseModel, Field

from dashboard.analysis.query.parameters import DEFAULTS, Query, spell
from dashboard.analysis.query.selection import FILTERS, UNSTATED, Option
from dashboard.analysis.ranking import wording
from dashboard.charts.curves import curve_chart
from dashboard.charts.dimensions import X_AXES
from dashboard.charts.zoom import zoom_around
from dashboard.exports.charts import EXPORTABLE
from dashboard.exports.page_charts import LABELS, PAGE_CHARTS, chart_on
from dashboard.results.criteria import WHOLE_REPLY, all_rankings
from dashboard.results.models import model_name
from dashboard.results.numbers import figure_of
from dashboard.results.point import PERCENTILES
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

ControlKind = Literal["text", "choice", "switch"]
Options = list[dict[str, Any]]
_SCALES = ("x_scale", "y_scale", "ttft_scale")
_EVERYTHING = " "  # reads as no zoom. A select would make an empty value its placeholder, which cannot be chosen.


class Held(BaseModel):
    """A control's ID, and its value in the browser."""

    param: str = Field(pattern=f"^({'|'.join(DEFAULTS)})$")
    kind: ControlKind
    place: str  # tells apart two controls of one parameter
    value: Any


def _labelled(labels: Mapping[Any, str]) -> Options:
    return [{"label": label, "value": str(value)} for value, label in labels.items()]


def _counted(options: Iterable[Option]) -> Options:
    return _labelled(
        {option.key: option.label + (f" ({option.curves:,})" if option.curves else "") for option in options}
    )


def _counted_as_drawn(visit: Visit, name: str, options: Iterable[Option]) -> Options:
    """The chosen option says how many of its curves the filters let through, where that is not all."""
    chosen, selection = control_value(visit, name), visit.answer.selection
    drawn = sum(name == "model" or not selection.is_guest(curve) for curve in selection.shown)
    of = {chosen: f"{drawn:,} of "} if selection.excluded else {}
    return _labelled({one.key: f"{one.label} ({of.get(one.key, '')}{one.curves:,})" for one in options})


def _models(visit: Visit) -> Options:
    options = [Option(model, model_name(model), count) for model, count in visit.results.curve_counts.items()]
    return _counted_as_drawn(visit, "model", sorted(options, key=lambda option: option.label.casefold()))


def _rankings(visit: Visit) -> Options:
    return _labelled({name: row.in_currency(visit.rates.currency).label for name, row in all_rankings().items()})


def _filter_options(name: str) -> Callable[[Visit], Options]:
    def options(visit: Visit) -> Options:
        offered = visit.answer.selection.options[name]
        # A link may ask for a value that no curve has. It must be there to be unticked.
        strays = set(getattr(visit.query, name)) - {option.key for option in offered}
        return _counted([*offered, *(Option(key, key, 0) for key in sorted(strays))])

    return options


def _charts(visit: Visit) -> Options:
    labels = PAGE_CHARTS.get(visit.path.strip("/")) or {name: LABELS[name] for name in EXPORTABLE}
    chosen = control_value(visit, "chart")  # a link may name a chart that does not exist
    return _labelled(labels | {chosen: LABELS.get(chosen, chosen)})


def _published_curves(visit: Visit) -> Options:
    curves = sorted(visit.published, key=lambda curve: curve.label)
    return _labelled({"": "Choose a published curve"} | {curve.id: wording.named(curve) for curve in curves})


def _zooms(visit: Visit) -> Options:
    spec = curve_chart(visit.answer, whole=True)
    parts = {one.label: [(mark.x, mark.y) for mark in one.marks] for one in spec.series}
    ringed = [(mark.x, mark.y) for one in spec.series for mark in one.marks if mark.ringed]
    parts = ({"The ringed points": ringed} if ringed else {}) | parts
    labels = {_EVERYTHING: "Everything"} | {str(zoom_around(at, spec.x, spec.y)): name for name, at in parts.items()}
    return _labelled(labels | {(zoom := control_value(visit, "zoom")): labels.get(zoom, "Your selection")})


_CONTENTS = {
    "all": "Everything, for your team",
    "published": "Without your prices, plan and curves",
    "request": "For bidders: requirement and clauses",
}
CHOICES: Mapping[str, Callable[[Visit], Options]] = {
    "model": _models,
    "round": lambda visit: _counted_as_drawn(visit, "round", visit.answer.selection.rounds),
    "workload": lambda visit: _counted_as_drawn(visit, "workload", visit.answer.selection.workload_options),
    "ttft_percentile": lambda visit: _labelled({percentile: f"P{percentile}" for percentile in PERCENTILES}),
    "rank_by": _rankings,
    "x_axis": lambda visit: _labelled({name: limit.subject for name, limit in X_AXES.items()}),
    "zoom": _zooms,
    "compare": _published_curves,
    "chart": _charts,
    "contents": lambda visit: _labelled(_CONTENTS),
    "paper": lambda visit: _labelled({"a4": "A4", "letter": "Letter"}),
    "size": lambda visit: _labelled({"page": "Page", "slide": "Slide"}),
    **{name: _filter_options(name) for name in FILTERS},
}
# Controls that show what an absent parameter stands for, or a value in their own way.
_CHOSEN: Mapping[str, Callable[[Visit], str]] = {
    "round": lambda visit: visit.answer.selection.round or UNSTATED,
    "workload": lambda visit: visit.answer.selection.workload_key,
    "chart": lambda visit: chart_on(visit.path.strip("/"), visit.query.chart),
    "max_response": lambda visit: WHOLE_REPLY.stated(ms) if (ms := visit.query.max_response) else "",
    "zoom": lambda visit: visit.query.zoom or _EVERYTHING,
    "compare": lambda visit: visit.bought_on.id if visit.bought_on else "",
}


def control_value(visit: Visit, name: str) -> Any:
    value = getattr(visit.query, name)
    if name in _CHOSEN:
        return _CHOSEN[name](visit)
    if name in _SCALES:
        return value == "log"
    if isinstance(value, tuple):
        return list(value)
    return value if isinstance(value, bool) else "" if value is None else spell(value)


def read_control(visit: Visit, control: Held) -> tuple[dict[str, Any], str | None]:
    """What the control would change in this visit's query, or why its value cannot be used."""
    name, value = control.param, control.value
    if value == control_value(visit, name):
        return {}, None
    query, problems = Query.read({name: ("log" if value else "linear") if name in _SCALES else value})
    if problems:
        return {}, problems[0].message
    # The page gives replies in seconds, while a bare number in a link is milliseconds.
    if query.max_response and query.max_response < 1000 and not figure_of(str(value)).unit:
        return {}, f"Add the unit: {str(value).strip()} s, or {str(value).strip()} ms?"
    return {} if getattr(query, name) == getattr(visit.query, name) else {name: getattr(query, name)}, None


def _bound(visit: Visit, name: str, kind: ControlKind, place: str = "") -> dict[str, Any]:
    return {"id": {"param": name, "kind": kind, "place": place}, "value": control_value(visit, name)}


def text_field(
    visit: Visit,
    name: str,
    label: Children,
    unit: str = "",
    *,
    placeholder: str = "any",
    className: str = "",
    place: str = "",
) -> Component:
    """What is typed is read on the server, so "0.4s" and "1,500" work. A fault shows under the field."""
    box = dbc.Input(**_bound(visit, name, "text", place), placeholder=placeholder, autocomplete="off")
    # Within the label, a screen reader also says the fault whenever the field is entered.
    fault = html.Span(id={"fault": name, "place": place}, className="field-fault", role="alert", disable_n_clicks=True)
    return html.Label([html.Span(label), box, unit and html.Span(unit), fault], className=f"field {className}")


def select(visit: Visit, name: str, label: Children, *, className: str = "") -> Component:
    options = CHOICES[name](visit)
    blank = next((option["label"] for option in options if not option["value"]), None)
    box = dbc.Select(**_bound(visit, name, "choice"), options=options, placeholder=blank)
    return html.Label([html.Span(label), box], className=f"field {className}")


def checklist(visit: Visit, name: str, legend: str, *, className: str = "") -> Component:
    boxes = dbc.Checklist(**_bound(visit, name, "choice"), options=CHOICES[name](visit), className="boxes")
    return html.Fieldset([html.Legend(legend), boxes], className=className)


def switch(visit: Visit, name: str, label: str) -> Component:
    box: Component = dbc.Checkbox(**_bound(visit, name, "switch"), label=label)
    return box
