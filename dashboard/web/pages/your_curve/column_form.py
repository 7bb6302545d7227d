"""The form on which the user says what each column of a table holds, with our guesses filled in."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from dashboard.readers.tables.choices import (
    CONSTANTS,
    DECIMAL,
    IGNORE,
    MARKS,
    OF_THE_TABLE,
    ONE_SYSTEM,
    SETTING,
    SEVERAL_SYSTEMS,
    SYSTEMS,
    ColumnChoice,
    UnclearTable,
)
from dashboard.readers.tables.code_pages import LegacyFile
from dashboard.readers.tables.header_parts import STATISTICS
from dashboard.results.text import counted, listed
from dashboard.web.components.parts import attrs
from dashboard.web.editing import store_button
from dashboard.web.encoding_choice import encoding_select

ANSWER, SKIP, REOPEN = "columns", "skip-columns", "change-columns"
ENCODING = "encoding"
_TIMES = {"ttft": "First token", "tpot": "Time per output token", "itl": "Inter-token time", "response": "Whole reply"}
_MEANINGS = {
    IGNORE: "Not used",
    "concurrency": "Concurrency",
    "system_tps": "Output tokens/s, all users",
    "tps_per_accelerator": "Output tokens/s per accelerator",
    "tps_per_node": "Output tokens/s per node",
    "tps_per_replica": "Output tokens/s per replica",
    "total_tps": "Input + output tokens/s",
    "interactivity": "Tokens/s per user",
    **{
        f"{time}_{statistic}_ms": f"{text}, {statistic.replace('p', 'P')}"
        for time, text in _TIMES.items()
        for statistic in STATISTICS
    },
    "system": "System",
    "model": "Model",
    SETTING: "A setting that tells curves apart",
    "accelerator": "Accelerator",
    "accelerators": "Accelerator count",
    "nodes": "Node count",
    "replicas": "Replica count",
    "input_tokens_mean": "Input tokens per request",
    "output_tokens_mean": "Output tokens per request",
    "power_kw": "Power",
}
_UNITS = {" ": "Unit?", **{unit: unit for unit in ("ms", "s", "µs", "min", "W", "kW")}}
_MARKS = {"point": "A point: 1,024 is over a thousand", "comma": "A comma: 1.024 is over a thousand"}
_LAYOUTS = {SEVERAL_SYSTEMS.header: "Several, side by side", ONE_SYSTEM.header: "One: I will pick its columns"}
_IN_VIEW = 10


def filled_in(question: UnclearTable, earlier: Iterable[ColumnChoice]) -> dict[str, str]:
    """The form's fields, as we would answer."""
    choices = [*question.understood, *earlier, *question.guesses]
    # Where we guess at a column, no other holds the same.
    guessed = {choice.name: choice.header for choice in question.guesses if choice.header in question.labels}
    by_header = {
        choice.header: choice
        for choice in choices
        if choice.name not in OF_THE_TABLE and guessed.get(choice.name, choice.header) == choice.header
    }
    fields = {choice.name: choice.header for choice in choices if choice.name in OF_THE_TABLE}
    fields |= {SYSTEMS: SEVERAL_SYSTEMS.header} if question.systems else {}
    for choice in choices:
        if choice.name in CONSTANTS and choice.header not in question.labels:
            fields[choice.name] = fields.get(choice.name) or (choice.header if choice.header.isdecimal() else "")
    for place, label in enumerate(question.labels):
        choice = by_header.get(label, ColumnChoice(IGNORE, label))
        fields |= {f"is-{place}": choice.name, f"unit-{place}": choice.unit or " "}
    return fields


def choices_in(
    fields: Mapping[str, Any], question: UnclearTable, earlier: Iterable[ColumnChoice]
) -> list[ColumnChoice]:
    """Raises ValueError with the cause. A column that was never used may still tell curves apart."""
    choices = [layout for layout in (ONE_SYSTEM, SEVERAL_SYSTEMS) if fields.get(SYSTEMS) == layout.header]
    if choices and (choices == [SEVERAL_SYSTEMS]) != bool(question.systems):
        return choices  # the other layout has other columns
    ignored = (choice for choice in earlier if choice.name == IGNORE)
    understood = {choice.header: choice.name for choice in (*ignored, *question.understood)}
    for place, label in enumerate(question.labels):
        name, unit = (str(fields.get(f"{part}-{place}", "")).strip() for part in ("is", "unit"))
        if name not in (*_MEANINGS, understood.get(label)) or (name == IGNORE and label not in understood):
            continue
        if name not in (IGNORE, SETTING) and (other := next((one for one in choices if one.name == name), None)):
            raise ValueError(f"“{other.header}” and “{label}” cannot both be {_meaning(name)}.")
        choices.append(ColumnChoice(name, label, unit if unit in _UNITS else None))
    for name in CONSTANTS:
        if typed := str(fields.get(name, "")).strip().replace(",", ""):
            if not (typed.isdecimal() and len(typed) < 10 and int(typed)):
                raise ValueError(f"{_MEANINGS[name]}: “{typed[:20]}” is not a whole number above 0.")
            choices.append(ColumnChoice(name, typed))
    return choices + [ColumnChoice(DECIMAL, mark) for mark in MARKS if fields.get(DECIMAL) == mark]


def column_form(
    question: UnclearTable, fields: Mapping[str, Any], carried: str, legacy: LegacyFile | None, fault: str = ""
) -> Component:
    """`carried` comes back with the answer, as the server keeps nothing."""
    guessed = {choice.header for choice in question.guesses}
    used = {choice.header for choice in question.understood}
    # An unnamed column without figures only parts two others.
    shown = {
        place: label
        for place, label in enumerate(question.labels)
        if label != f"#{place + 1}" or label in guessed | used or any(row[place] for row in question.rows)
    }
    rows = [_row(question, place, fields, label in guessed) for place, label in shown.items()]
    more = []
    if len(rows) > _IN_VIEW:
        labels = list(shown.values())
        order = sorted(range(len(rows)), key=lambda at: [labels[at] not in some for some in (guessed, used)])
        rows, more = ([rows[place] for place in sorted(places)] for places in (order[:_IN_VIEW], order[_IN_VIEW:]))
    extras = [
        html.Label([_MEANINGS[name], dbc.Input(name=name, value=str(fields[name]), inputmode="numeric", maxlength=12)])
        for name in CONSTANTS
        if name in fields
    ]
    if DECIMAL in fields:
        extras.append(html.Label(["Decimal mark", _select(DECIMAL, _MARKS, fields)]))
    if SYSTEMS in fields:
        extras.append(html.Label(["Systems in this table", _select(SYSTEMS, _LAYOUTS, fields)]))
    causes = [cause.partition("; add (")[0].partition(", such as ")[0] for cause in question.causes]
    causes = [f"it {cause}" if cause.startswith(("has ", "seems ")) else cause for cause in causes]
    if question.systems:
        first, *others = question.systems
        causes.append(f"the figures shown are those of {first}. Your answers hold for {listed(others)} too")
        if "accelerators" in fields:
            causes[-1] += ", but where their names state different counts, each keeps its own"
    parts = [
        html.H3(f"Which column is which in {question.path}?"),
        html.Ul([html.Li(f"{cause[0].upper()}{cause[1:]}.") for cause in causes], className="causes"),
        html.P(fault, className="refused") if fault else None,
        html.Label(
            ["It is not UTF-8, and should read as", encoding_select(ENCODING, [*legacy.readings().items()])],
            className="encoding",
        )
        if legacy
        else None,
        html.Ul(rows, className="columns"),
        html.Details([html.Summary(counted(len(more), "more column")), html.Ul(more, className="columns")])
        if more
        else None,
        html.Div(extras, className="extras") if extras else None,
        dbc.Input(type="hidden", name="carried", value=carried),
        html.Div(
            [
                store_button("Read the table", "curves", ANSWER, "button primary"),
                store_button("Skip" if question.causes else "Keep as it is", "curves", SKIP),
            ],
            className="buttons",
        ),
    ]
    # Under another ID the form is built afresh, and keeps nothing that was chosen for another table.
    form_id = f"columns-{hashlib.sha256(repr((carried, fault)).encode()).hexdigest()[:12]}"
    return html.Form(parts, id=form_id, className="column-step", disable_n_clicks=True)


def _meaning(name: str) -> str:
    return _MEANINGS.get(name, name.replace("_", " ").capitalize())


def _row(question: UnclearTable, place: int, fields: Mapping[str, Any], is_guess: bool) -> Component:
    label = question.labels[place]
    understood = {choice.name: _meaning(choice.name) for choice in question.understood if choice.header == label}
    cells = " · ".join(filter(None, (row[place] for row in question.rows)))

    def labelled(text: str, name: str, options: Mapping[str, str], **look: str) -> Component:
        return html.Label(
            [html.Span(text, className="visually-hidden"), _select(name, options, fields)], **attrs(**look)
        )

    title = [html.Strong(label), html.Span("our guess", className="tag") if is_guess else None]
    return html.Li(
        [
            html.Div([*title, html.Span(cells, className="cells")]),
            labelled(f"{label} holds", f"is-{place}", _MEANINGS | understood),
            labelled(f"Unit of {label}", f"unit-{place}", _UNITS, className="unit"),
        ]
    )


def _select(name: str, options: Mapping[str, str], fields: Mapping[str, Any]) -> Component:
    chosen = str(fields.get(name))
    items = [{"label": text, "value": value} for value, text in options.items()]
    box: Component = dbc.Select(items, chosen if chosen in options else next(iter(options)), name=name)
    return box
