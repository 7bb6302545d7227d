"""The delivery test of a lot: its contract, the kit that makes the run, the verdict, and the record."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.curves import Curve
from dashboard.analysis.own import delivery_wording
from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.ranking.wording import named
from dashboard.exports.delivery import FIGURE_HEADER, figure_cells
from dashboard.web.components.acceptance import verdict_headline
from dashboard.web.components.downloads import kit_link, record_links
from dashboard.web.components.parts import attrs, hint, table, warning
from dashboard.web.demo import demo_runs
from dashboard.web.editing import store_button
from dashboard.web.markup import Children, Html
from dashboard.web.pages.bids.parts import button, choice, section, stamp
from dashboard.web.pages.bids.place import contract_for, delivery_test, published_for, runs_for
from dashboard.web.pages.your_curve.intake import UPLOAD_MARKS
from dashboard.web.visit import Visit

_CLIENT = "https://github.com/mlcommons/endpoints"
_RESULTS = {"met": "pass", "missed": "fail"}


def headline(visit: Visit, lot: Lot) -> Children:
    if check := delivery_test(visit, lot):
        return verdict_headline(check)
    return [html.H1("Does the delivered system do what it was bought on?")]


def terms(visit: Visit, lot: Lot) -> Children:
    contract, award = contract_for(visit, lot), visit.review.tender.award(lot)
    content: list[Children] = [hint(f"{wording.needs(lot)}.")]
    if contract:
        bought = f"the bid of {contract.bidder} for" if contract.bidder else "the published curve of"
        content.append(html.P(f"Held to {bought} {contract.curve.label}. {delivery_wording.why_there(contract)}"))
    if not (award and award.offer):
        curves = {curve.id: named(curve) for curve in sorted(published_for(visit, lot), key=lambda one: one.label)}
        fields = [
            choice("Bought on", "curve", curves, visit.desk.bought_on.get(lot.id)),
            button("Use it", "bought-on", lot.id),
        ]
        ask = "Award this lot first" + (", or name the published curve that it was bought on." if curves else ".")
        content += [None if contract else html.P(ask), html.Form(fields) if curves else None]
    elif not contract:
        why = "has changed since: decide again" if award.outdated else "has no figures to hold a delivery to"
        content.append(html.P(f"The bid that you chose {why}."))
    return Html(section(lot.title, content, className="narrow"))


def test(visit: Visit, lot: Lot) -> Children:
    contract, check = contract_for(visit, lot), delivery_test(visit, lot)
    if not (contract and contract.point):
        return None
    client = html.A("MLCommons' client", href=_CLIENT, target="_blank", rel="noopener")
    how: Children = ["Run ", client, " with the kit, and drop its folder here. The dashboard sends no load itself."]
    tools = [
        kit_link(visit, lot.number),
        html.Button("Choose the run's folder", className="button", **attrs(data_intake="folder")),
        html.Button("Choose its files", className="button", **attrs(data_intake="files")),
    ]
    zone = [html.P(how), html.Div(tools, className="buttons"), demo_runs(visit, contract)]
    return Html(
        [
            check and _figures(visit, lot, check),
            html.Div(zone, className="drop-zone", **UPLOAD_MARKS),
            hint(delivery_wording.METHOD),
        ],
        className="narrow",
    )


def _figures(visit: Visit, lot: Lot, check: Acceptance) -> Children:
    rows = [
        [*cells[:-1], stamp(_RESULTS.get(figure.result, ""), cells[-1])]
        for figure in check.figures
        for cells in [figure_cells(figure)]
    ]
    runs = [
        _run(run, tested=run.id == check.delivered.id)
        for run in sorted(runs_for(visit, lot), key=lambda one: one.label)
    ]
    details = html.A(
        "Correct its details on Your curve", href=visit.link("/your-curve", model=check.delivered.head.model)
    )
    return [
        table("The run against the contract", FIGURE_HEADER, rows, figures=(1, 3)),
        list(map(warning, check.cautions)),
        html.Div(record_links(visit, lot.number), className="buttons"),
        html.Ul(runs, className="runs", **attrs(aria_label="Runs in this tab")),
        hint(["Runs stay in this tab only, so keep the record. Is one misdescribed? ", details, "."]),
    ]


def _run(run: Curve, *, tested: bool) -> Component:
    show = store_button(run.label, "curves", "show", "lot", subject=run.id, aria_pressed=str(tested).lower())
    remove = store_button("Remove", "curves", "remove", "quiet", subject=run.id, aria_label=f"Remove {run.label}")
    return html.Li([show, remove])
