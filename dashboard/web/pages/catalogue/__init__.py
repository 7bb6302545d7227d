"""The catalogue: which figures are in use, a check's progress, and what it found."""

from typing import Any

from dash import MATCH, Dash, Input, Output, State, ctx, dcc, html, no_update, set_props
from dash.exceptions import PreventUpdate

from dashboard.results.text import counted, listed
from dashboard.web.checking import Checked, Checker, Failed, UnderWay
from dashboard.web.components.catalogue import CHECK, GO_BACK, PATH, catalogue_button, catalogue_note, check_button
from dashboard.web.components.parts import attrs, hint, warning
from dashboard.web.local import offered_checker, permitted_checker
from dashboard.web.markup import Children, to_dash_json
from dashboard.web.page import Page, Slots
from dashboard.web.pages.catalogue.changes import change_lists, problem_list
from dashboard.web.site import Published, current_site
from dashboard.web.view import PageView
from dashboard.web.visit import Visit

_POLL_MS = 500


def _layout(visit: Visit, slots: Slots) -> Children:
    headline = slots.place("state", className="headline", **attrs(aria_live="polite"))
    return html.Div([headline, slots.place("found")], className="catalogue")


def _state(visit: Visit) -> Children:
    checker = offered_checker(visit.site)
    if not checker:
        return [
            html.H1("This server does not check for new results."),
            html.P(catalogue_note(visit)),
            hint("A dashboard that you start on your own machine does, unless you name its catalogue."),
        ]
    state, published = checker.state, visit.site.published
    if isinstance(state, UnderWay):
        return [
            html.H1("Checking for new results…"),
            html.Div(_progress(state), id="check-progress"),
            hint("You can leave this page. The figures change once the check has ended."),
            dcc.Interval(id="check-poll", interval=_POLL_MS),
        ]
    if isinstance(state, Failed):
        said = [html.H1("That did not work, so nothing was changed."), warning(_cause(state)), _in_use(published)]
    elif published.origin == "saved":
        said = _outcome(published, state)
    else:
        why = published.passed_over and warning(published.passed_over)
        said = [html.H1("The bundled figures are in use."), why, _offer(checker, published)]
    return [*said, _other_source(published), _buttons(visit, published)]


def _progress(state: UnderWay) -> Children:
    bar = html.Progress(value=f"{state.share:.2f}", max="1", **attrs(aria_label="Progress of the check"))
    return [bar, html.P(f"{state.step}…")]


def _cause(state: Failed) -> str:
    return f"At {state.at:%H:%M:%S}: {state.cause.rstrip('.')}."


def _in_use(published: Published) -> Children:
    return html.P(f"{'Your saved results' if published.origin == 'saved' else 'The bundled figures'} are still in use.")


def _offer(checker: Checker, published: Published) -> Children:
    what = f"A check reads {checker.repository.place} with git, and saves the results on this machine."
    return html.P(f"They were retrieved on {published.retrieved[-1]}. {what}")


def _outcome(published: Published, state: Checked | None) -> list[Children]:
    since_last = state and state.since_last_check
    found = since_last or published.against_bundled
    same = f"{counted(found.unchanged, 'curve')} {'is' if found.unchanged == 1 else 'are'} the same"
    when = f"{state.at:%Y-%m-%d at %H:%M:%S}" if state else published.retrieved[-1]
    return [
        html.H1(f"{found.summary}."),
        html.P(f"Checked on {when} against {'your last check' if since_last else 'the bundled figures'}: {same}."),
        html.P("This dashboard, the commands and Python now use your saved results."),
    ]


def _other_source(published: Published) -> Children:
    if published.origin != "saved" or not published.other_repositories:
        return None
    source = listed(published.other_repositories)
    return warning(f"They come from {source}, not from MLCommons. “Verified” holds only if that is a true copy.")


def _buttons(visit: Visit, published: Published) -> Children:
    saved = published.origin == "saved"
    back = "Go back to the bundled figures" if saved else "Set my saved results aside"
    return html.Div(
        [
            html.A("Explore", href=visit.link("/"), className="button primary") if saved else None,
            check_button("page", "button" if saved else "button primary"),
            catalogue_button(back, GO_BACK, "page", "button") if saved or published.passed_over else None,
        ],
        className="catalogue-buttons",
    )


def _found(visit: Visit) -> Children:
    checker = offered_checker(visit.site)
    if not checker or isinstance(state := checker.state, UnderWay):
        return None
    published = visit.site.published
    if isinstance(state, Failed):
        return problem_list(state.problems)
    if published.origin != "saved":
        return None
    lists = change_lists(visit, published.against_bundled, "Bundled")
    if state and state.since_last_check:
        summary = html.Summary(f"Against the bundled figures: {published.against_bundled.summary.lower()}")
        lists = [change_lists(visit, state.since_last_check, "Last check"), html.Details([summary, lists])]
    return [lists, state and problem_list(state.problems)]


def _press(clicks: object, view: object) -> Any:
    if not clicks:
        raise PreventUpdate
    checker, link = permitted_checker(), _this_page(view)
    if ctx.triggered_id and ctx.triggered_id["catalogue"] == CHECK:
        checker.start()
    else:
        checker.go_back()
    set_props("go-to", {"data": link})
    return no_update


def _poll(intervals: object, view: object) -> tuple[Any, Any]:
    state = permitted_checker().state
    if isinstance(state, UnderWay):
        return to_dash_json(_progress(state)), no_update
    return no_update, _this_page(view) | {"replace": True}


def _this_page(view: object) -> dict[str, Any]:
    """Following a link to the page that is open fills its slots again."""
    return {"href": f"{current_site().prefix}{PATH}?{PageView.model_validate(view).search}"}


def _add_callbacks(app: Dash) -> None:
    button, view = {"catalogue": MATCH, "at": MATCH}, State("view", "data")
    # With its output on the button itself, Dash does not call this whenever a button is drawn.
    app.callback(Output(button, "disabled"), Input(button, "n_clicks"), view, prevent_initial_call=True)(_press)
    app.callback(
        Output("check-progress", "children"),
        Output("go-to", "data", allow_duplicate=True),
        Input("check-poll", "n_intervals"),
        view,
        prevent_initial_call=True,
    )(_poll)


PAGE = Page(
    PATH,
    "New results",
    _layout,
    slots={"state": _state, "found": _found},
    impartial={"state", "found"},
    add_callbacks=_add_callbacks,
)
