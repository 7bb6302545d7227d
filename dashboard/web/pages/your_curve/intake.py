"""Where curves are dropped, listed and corrected. `assets/files.js` sends the files."""

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from dashboard.analysis.curves import Curve
from dashboard.readers import quotas
from dashboard.results.models import MODELS, model_name
from dashboard.results.own import TABLE, content_id
from dashboard.results.point import AVAILABILITIES
from dashboard.results.text import MAX_TEXT, counted, listed
from dashboard.web.components.parts import attrs, hint, swatch
from dashboard.web.editing import outcome, store_button
from dashboard.web.markup import Children
from dashboard.web.page import Slots
from dashboard.web.pages.your_curve.column_form import REOPEN
from dashboard.web.pages.your_curve.focus import focus, own_curves, tab_of
from dashboard.web.stores.curves import SOURCE, StoredCurve
from dashboard.web.visit import Visit

TEMPLATE_PATH = "/files/curve-template.csv"
TOO_LARGE = (
    f"An upload may hold at most {quotas.megabytes(quotas.MAX_UPLOAD_BYTES)} in {quotas.MAX_MEMBERS:,} files. "
    "Leave out the events.jsonl logs, which are not needed."
)
UPLOAD_MARKS = attrs(
    data_most_bytes=quotas.MAX_UPLOAD_BYTES, data_most_files=quotas.MAX_MEMBERS, data_too_large=TOO_LARGE
)
_ACCEPTED = {
    "Vendors": "An MLPerf Endpoints submission or the client's run folders, as a folder, .zip or .tar.gz. "
    "The official checker runs on a submission.",
    "Load tests": "Result files of vLLM, SGLang, GuideLLM or AIPerf, one run per concurrency, or InferenceX's JSON.",
    "Spreadsheets": "CSV, TSV or .xlsx with system, model, concurrency, system_tps, interactivity and ttft_p95_ms.",
}
_PASTE_HINT = "system\tmodel\tconcurrency\tsystem_tps\tinteractivity\tttft_p95_ms"


def intake(visit: Visit, slots: Slots) -> Component:
    buttons = [
        _picker("Choose files", "files", className="button primary"),
        _picker("Choose a folder", "folder", className="button"),
        _picker("Paste cells", "paste", className="button"),
    ]
    cells = html.Textarea(rows=5, placeholder=_PASTE_HINT, className="form-control", spellCheck="false", wrap="off")
    paste = [
        html.Label(["Cells from a spreadsheet, with their header row, or what vLLM or SGLang printed", cells]),
        _picker("Add these cells", "cells", className="button"),
    ]
    template = html.A("Download the template", href=visit.site.prefix + TEMPLATE_PATH, download="")
    zone = [
        html.P("Drop files or a folder here", className="invitation"),
        html.Div(buttons, className="buttons"),
        html.Div(paste, className="paste"),
        hint(["Kept in this tab only: the server reads your files and keeps nothing. ", template]),
    ]
    accepted = [html.Div([html.Dt(who), html.Dd(what)]) for who, what in _ACCEPTED.items()]
    return html.Section(
        [
            html.H2("Your curves"),
            slots.place("own-curves"),
            outcome("curves"),
            html.Div(zone, className="drop-zone", **UPLOAD_MARKS),
            html.Dl(accepted, className="accepted"),
        ],
        className="intake",
    )


def curve_list(visit: Visit) -> Children:
    curves, shown = own_curves(visit), focus(visit)
    in_tab = {stored.id: stored for stored in tab_of(visit).curves}
    notes = in_tab[shown.id].notes if shown and shown.id in in_tab else ()
    listed_notes = [html.Summary("Notes from reading its files"), html.Ul(list(map(html.Li, notes)))]
    rows = [_row(curve, shown=bool(shown and curve.id == shown.id), in_tab=curve.id in in_tab) for curve in curves]
    damaged = any(path == SOURCE for path, _ in visit.bad_stores)
    return [
        html.Ul(rows, className="own-list") if rows else None,
        _joined_runs(in_tab[shown.id]) if shown and shown.id in in_tab else None,
        _details_form(visit, shown) if shown and shown.id in in_tab else None,
        _change_columns(in_tab[shown.id]) if shown and shown.id in in_tab else None,
        html.Details(listed_notes, className="notes") if notes else None,
        store_button("Remove all", "curves", "clear", "quiet") if len(in_tab) > 1 or damaged else None,
    ]


def _joined_runs(curve: StoredCurve) -> Children:
    if not curve.joined:
        return None
    loads = listed([f"{load:,}" for load in curve.joined])
    button = store_button("Keep apart", "curves", "part", "quiet", subject=curve.id)
    return hint([f"Concurrency {loads} was added later. From another system?", button])


def _change_columns(curve: StoredCurve) -> Children:
    if not (curve.columns or curve.points[0].source_format == TABLE):
        return None
    return hint(["A column misread?", store_button("Change columns", "curves", REOPEN, "quiet", subject=curve.id)])


def _picker(text: str, source: str, **props: str) -> Component:
    return html.Button(text, type="button", **attrs(data_intake=source, **props))


def _row(curve: Curve, *, shown: bool, in_tab: bool) -> Component:
    head = curve.head
    name = store_button(curve.label, "curves", "show", "curve-name", subject=curve.id, aria_pressed=str(shown).lower())
    facts = [model_name(head.model), counted(len(curve.points), "point"), head.source_format]
    tools: Children = html.Span("set when the server started", className="hint")
    if in_tab:
        tools = [
            _picker("Replace", "files", className="quiet", data_replaces=curve.id, aria_label=f"Replace {curve.label}"),
            store_button("Remove", "curves", "remove", "quiet", subject=curve.id, aria_label=f"Remove {curve.label}"),
        ]
    return html.Li(
        [
            html.Div([swatch(curve), name], className="name"),
            html.Div(tools, className="own-tools"),
            hint([html.Span("unverified", className="tag"), " · ".join(filter(None, facts))]),
        ],
        className="shown" if shown else None,
    )


def _details_form(visit: Visit, curve: Curve) -> Component:
    head = curve.head

    def field(label: str, name: str, value: object, **more: str) -> Component:
        box = dbc.Input(
            name=name, value="" if value is None else str(value), maxlength=MAX_TEXT, autocomplete="off", **more
        )
        return html.Label([label, box])

    models = sorted({model_name(model) for model in (*MODELS, *visit.results.curve_counts)}, key=str.casefold)
    choices = [{"label": word or "Not stated", "value": word} for word in ("", *AVAILABILITIES)]
    fields: list[Children] = [
        field("Name", "system", head.system),
        field("Model", "model", model_name(head.model), list="known-models"),
        field("Accelerator", "accelerator", head.accelerator),
        field("Accelerator count", "accelerators", head.accelerators, inputmode="numeric"),
        html.Label(
            [
                "Availability",
                dbc.Select(choices, head.availability or "", placeholder="Not stated", name="availability"),
            ]
        ),
        store_button("Save", "curves", "correct", subject=curve.id),
        html.Datalist([html.Option(value=model) for model in models], id="known-models"),
    ]
    lacking = head.accelerators is None or head.availability is None
    summary = html.Summary("Set its details" if lacking else "Correct its details", **attrs(data_key="correct curves"))
    # Under another ID the form is built afresh, and keeps nothing that was typed for other details.
    form_id = f"details-{curve.id}-{content_id([head])}"
    return html.Details(
        [summary, html.Form(fields)],
        id=form_id,
        className="curve-details",
        disable_n_clicks=True,
    )
