"""Controls bound to the query's parameters: any page may place one, and the URL follows it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from dashboard.analysis.query.parameters import DEFAULTS, Query, spell
from dashboard.analysis.query.selection import FILTERS, MODEL_SPECIFIC, UNSTATED, Option, resolve
from dashboard.results.models import model_name
from dashboard.results.point import PERCENTILES, Problem
from dashboard.web.markup import Children
from dashboard.web.parts import attrs
from dashboard.web.visit import Visit

Kind = Literal["text", "choice", "switch"]
Options = list[dict[str, Any]]
SCALES = ("x_scale", "y_scale", "ttft_scale")


def _counted(options: list[Option] | tuple[Option, ...]) -> Options:
    return [{"label": f"{option.label} ({option.curves:,})", "value": option.key} for option in options]


def _fixed(labels: Mapping[Any, str]) -> Callable[[Visit], Options]:
    return lambda visit: [{"label": label, "value": str(value)} for value, label in labels.items()]


def _models(visit: Visit) -> Options:
    options = [Option(model, model_name(model), count) for model, count in visit.results.curve_counts.items()]
    return _counted(sorted(options, key=lambda option: option.label.casefold()))


def _divisors(visit: Visit) -> Options:
    money = "Dollar" if visit.rates.currency == "USD" else visit.rates.currency
    return _fixed({"system": "System", "accelerator": "Accelerator", "kw": "kW", "dollar": money})(visit)


def _filter_options(name: str) -> Callable[[Visit], Options]:
    def options(visit: Visit) -> Options:
        offered = visit.answer.selection.options[name]
        # A link may ask for a value that no curve has. It must be there to be unticked.
        strays = set(getattr(visit.query, name)) - {option.key for option in offered}
        return _counted([*offered, *(Option(key, key, 0) for key in sorted(strays))])

    return options


# A page that offers another choice adds its options here.
OPTIONS: dict[str, Callable[[Visit], Options]] = {
    "model": _models,
    "round": lambda visit: _counted(visit.answer.selection.rounds),
    "workload": lambda visit: _counted(visit.answer.selection.workloads),
    "ttft_percentile": _fixed({percentile: f"P{percentile}" for percentile in PERCENTILES}),
    "rank_by": _divisors,
    "contents": _fixed(
        {
            "all": "Everything, for your team",
            "published": "Without your prices, plan and curves",
            "request": "For bidders: requirement and clauses",
        }
    ),
    "paper": _fixed({"a4": "A4", "letter": "Letter"}),
    "size": _fixed({"page": "Page", "slide": "Slide"}),
    **{name: _filter_options(name) for name in FILTERS},
}


def control_value(visit: Visit, name: str) -> Any:
    value = getattr(visit.query, name)
    if name == "round":
        return visit.answer.selection.round or UNSTATED
    if name == "workload":
        return visit.answer.selection.workload
    if name in SCALES:
        return value == "log"
    if isinstance(value, tuple):
        return list(value)
    return value if isinstance(value, bool) else "" if value is None else spell(value)


def edited(visit: Visit, values: Mapping[str, Any]) -> tuple[Visit, list[Problem]]:
    """The visit with what the controls now hold. A value that cannot be used leaves its parameter as it was."""
    moved = {name: value for name, value in values.items() if name in DEFAULTS and value != control_value(visit, name)}
    moved |= {name: "log" if moved[name] else "linear" for name in SCALES if name in moved}
    parsed, problems = Query.read(moved)
    changes = {name: getattr(parsed, name) for name in moved.keys() - {problem.path for problem in problems}}
    if "model" in changes:
        # What was chosen along with it was chosen from the last model's options.
        changes = {name: value for name, value in changes.items() if name not in MODEL_SPECIFIC}
    query, unknown = resolve(visit.results, visit.but(**{"page": 1} | changes).query)
    return replace(visit, query=query, bad_parameters=tuple(unknown)), problems


def _id(name: str, kind: Kind) -> dict[str, str]:
    return {"param": name, "kind": kind}


def text_field(
    visit: Visit, name: str, label: Children, unit: str = "", *, placeholder: str = "any", className: str = ""
) -> Component:
    """What is typed is read on the server, so "0.4s" and "1,500" work. A fault shows under the field."""
    box = dbc.Input(id=_id(name, "text"), value=control_value(visit, name), placeholder=placeholder, autocomplete="off")
    return html.Div(
        [
            html.Label([html.Span(label), box, unit and html.Span(unit, className="unit")]),
            html.Div(className="field-fault", role="alert", **attrs(data_fault=name)),
        ],
        className=f"field {className}",
    )


def select(visit: Visit, name: str, label: Children, *, className: str = "") -> Component:
    box = dbc.Select(id=_id(name, "choice"), options=OPTIONS[name](visit), value=control_value(visit, name))
    return html.Div(html.Label([html.Span(label), box]), className=f"field {className}")


def checklist(visit: Visit, name: str, legend: str, *, className: str = "") -> Component:
    boxes = dbc.Checklist(
        id=_id(name, "choice"), options=OPTIONS[name](visit), value=control_value(visit, name), className="boxes"
    )
    return html.Fieldset([html.Legend(legend), boxes], className=className)


def switch(visit: Visit, name: str, label: str) -> Component:
    box: Component = dbc.Checkbox(id=_id(name, "switch"), label=label, value=control_value(visit, name))
    return box
