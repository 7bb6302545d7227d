"""How old the figures are, and the button that checks for new ones. `pages/catalogue` answers it."""

import datetime

from dash import html
from dash.development.base_component import Component

from dashboard.results.text import counted, listed
from dashboard.web.checking import Failed, UnderWay
from dashboard.web.local import offered_checker
from dashboard.web.markup import Children
from dashboard.web.site import Published
from dashboard.web.visit import Visit

PATH = "/catalogue"
CHECK, GO_BACK = "check", "go-back"


def catalogue_note(visit: Visit, place: str = "top", *, dated: bool = True) -> Children:
    """An inline note. Two on one page need a different `place` each, and none can stand inside `Html`.

    Where the date is already given, the bundled figures' age need not be.
    """
    published, checker = visit.site.published, offered_checker(visit.site)
    if visit.site.demo or not published.retrieved:
        return None
    parts: list[Children] = [(dated or published.origin == "saved" or published.passed_over) and _age(published)]
    if checker and isinstance(checker.state, UnderWay):
        return html.Span([*parts, " ", html.A("A check is running", href=visit.link(PATH))], className="catalogue-note")
    if checker and isinstance(checker.state, Failed):
        parts += [" ", html.A("The last check failed.", href=visit.link(PATH))]
    elif checker and (published.origin == "saved" or published.passed_over):
        parts += [" ", html.A("Why" if published.passed_over else "What changed", href=visit.link(PATH))]
    if checker:
        parts += [" ", check_button(place, "as-link")]
    return html.Span(parts, className="catalogue-note")


def check_button(place: str, className: str) -> Component:
    return catalogue_button("Check for new results", CHECK, place, className)


def catalogue_button(label: str, does: str, place: str, className: str) -> Component:
    return html.Button(label, id={"catalogue": does, "at": place}, type="button", className=className)


def _age(published: Published) -> str:
    oldest, newest = published.retrieved[0], published.retrieved[-1]
    if published.origin == "saved":
        others = published.other_repositories
        source = f" from {listed(others)}, not from MLCommons" if others else ""
        return f"Your saved results, fetched {_ago(newest)}{source}."
    what = "Bundled figures" if published.passed_over else "Figures"
    return f"{what if oldest == newest else 'Oldest figures'} retrieved {_ago(oldest)}."


def _ago(day: datetime.date) -> str:
    days = (datetime.date.today() - day).days
    return {0: "today", 1: "yesterday"}.get(days, f"{counted(days, 'day')} ago" if days > 0 else day.isoformat())
