"""Your curve: a vendor previews a submission, and a buyer checks their own run."""

from collections.abc import Callable
from functools import partial

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.curves import Curve
from dashboard.analysis.labels import published_label
from dashboard.analysis.own.placing import placing
from dashboard.analysis.query.wording import requirement
from dashboard.results.models import similar_model
from dashboard.web.components import controls
from dashboard.web.components.chart_panels import main_panel
from dashboard.web.components.footnote import source_note
from dashboard.web.components.frame import headline_slot
from dashboard.web.components.parts import block, warning
from dashboard.web.components.requirement import requirement_bar
from dashboard.web.components.workloads import rank_load_tests
from dashboard.web.editing import add_editor, outcome
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.pages.explore.points import points_table
from dashboard.web.pages.your_curve import buyer, vendor
from dashboard.web.pages.your_curve.changes import EDITOR
from dashboard.web.pages.your_curve.focus import focus, settle
from dashboard.web.pages.your_curve.intake import curve_list, intake
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit


def _layout(visit: Visit, slots: Slots) -> Children:
    """The style sheet hides whatever is `with-curve` until the list of curves has one."""

    def part(title: str, slot: str) -> Component:
        return html.Div([html.H3(title), slots.place(slot, below=True)], className="part")

    with_curve = partial(block, className="with-curve")

    chart = [
        main_panel(slots),
        slots.place("legend", className="legend"),
        slots.place("hidden", className="hidden-curves"),
    ]
    submission = [
        html.Div(
            [
                part("Rank under each preset", "ranks"),
                part("Region coverage", "regions"),
                part("Unclaimed capacity", "unclaimed"),
            ]
        ),
        part("Official checks", "findings"),
    ]
    terms = [
        controls.select(visit, "compare", "Bought on"),
        controls.text_field(visit, "margin", "Margin", "%", placeholder="10"),
    ]
    content = [
        html.Div(requirement_bar(visit, slots, choose_model=False), className="with-curve"),
        outcome(STORE),
        headline_slot(slots),
        html.Div([html.Div(chart, className="with-curve"), intake(visit, slots)], className="preview"),
        with_curve("For vendors: before you submit", html.Div(submission, className="halves"), id="checks"),
        with_curve(
            "For buyers: does the delivered system match?",
            html.Div(terms, className="contract"),
            slots.place("acceptance"),
            id="acceptance",
        ),
        with_curve(
            "Every measured point", html.Details([html.Summary("Show the table"), slots.place("points", below=True)])
        ),
        with_curve("Sources", slots.place("sources", below=True, className="footnote")),
    ]
    return html.Div(content, className="your-curve")


def _headline(visit: Visit) -> Children:
    if (curve := focus(visit)) is None:
        return [
            html.H1("See your own curve beside the published ones."),
            html.P("Vendors preview a submission as buyers will see it. Buyers add their own load tests."),
        ]
    if delivered := buyer.check_in(visit):
        return [buyer.headline(visit, delivered), *map(warning, _misnamed(curve))]
    place, check = placing(visit.answer, curve), vendor.check_of(visit, curve)
    context = f"{curve.label} on {visit.answer.model_name}, {requirement(visit.query)}."
    if visit.answer.selection.ran_benchmark(curve):
        context += f" Once published, it would be listed as {published_label(curve.head)}."
    tests = visit.answer.selection.load_tests_with(curve)
    links = [
        rank_load_tests(visit, tests) if tests and len(tests.curves) > 1 else None,
        html.A(check.summary.rstrip("."), href="#checks", className="fix") if check else None,
        html.A("Acceptance check", href="#acceptance"),
        html.A("See it in Explore", href=visit.link("/")),
    ]
    return [
        html.H1(place.headline),
        html.P(" ".join([context, *place.remarks])),
        *map(warning, [*place.cautions, *_misnamed(curve)]),
        html.P(links, className="onward"),
    ]


def _misnamed(curve: Curve) -> list[str]:
    meant = similar_model(curve.head.model)
    return (
        [f"This model is not one of the benchmark's. If it is {meant}, correct the model in its details."]
        if meant
        else []
    )


def _about_the_curve(build: Callable[[Visit, Curve], Children]) -> Callable[[Visit], Children]:
    return lambda visit: build(visit, curve) if (curve := focus(visit)) else None


_ABOUT_THE_CURVE: dict[str, Callable[[Visit, Curve], Children]] = {
    "findings": vendor.findings,
    "regions": vendor.regions,
    "ranks": vendor.ranks,
    "unclaimed": vendor.unclaimed_capacity,
    "acceptance": lambda visit, _: buyer.acceptance(visit),
    "points": lambda visit, _: points_table(visit),
    "sources": lambda visit, _: source_note(visit, [reading.curve for reading in visit.answer.featured]),
}

PAGE = Page(
    "/your-curve",
    "Your curve",
    _layout,
    order=5,
    slots={
        "headline": _headline,
        "own-curves": curve_list,
        **{name: _about_the_curve(build) for name, build in _ABOUT_THE_CURVE.items()},
    },
    impartial={"own-curves", "findings", "regions"},
    settle=settle,
    add_callbacks=lambda app: add_editor(app, EDITOR),
)
