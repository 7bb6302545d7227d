"""What surrounds every page, and the slots, menus and charts that any page may place."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from dashboard.results.text import counted
from dashboard.web.components import chart_panels, requirement
from dashboard.web.components.export_menu import embed_button, export_menu
from dashboard.web.components.header import header
from dashboard.web.components.parts import attrs
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.visit import Visit

_MOST_NOTICES = 20


def with_frame(page: Page) -> Page:
    return replace(
        page,
        slots={
            "notices": _notices,
            "embed-code": embed_button,
            **requirement.SLOTS,
            **chart_panels.SLOTS,
            **page.slots,
        },
        impartial={"notices", "presets", "more-limits", "more-filters", *chart_panels.TITLES, *page.impartial},
        menus={"export": export_menu, **requirement.MENUS, **chart_panels.MENUS, **page.menus},
        charts={**chart_panels.CURVE_CHARTS, **page.charts},
    )


def framed(page: Page, visit: Visit, slots: Slots) -> list[Children]:
    banner = html.P("Demonstration: every vendor, system and figure here is fictional.", className="banner")
    content = [visit.site.demo and banner, slots.place("notices", role="status"), page.layout(visit, slots)]
    main = html.Main(content, id="content", tabIndex=-1, disable_n_clicks=True)
    return [main] if page.embeddable else [header(visit, slots), main]


def headline_slot(slots: Slots) -> Component:
    """The page's answer, which a screen reader says again when it changes."""
    return slots.place("headline", className="headline", **attrs(aria_live="polite", aria_atomic="true"))


def _notices(visit: Visit) -> Children:
    texts = [f"The link's {name}: {cause}. The default is shown instead." for name, cause in visit.bad_parameters]
    texts += map(str, visit.bad_stores)
    notices: list[Children] = [html.P(text, className="notice") for text in texts[:_MOST_NOTICES]]
    if problems := visit.site.problems:
        summary = html.Summary(f"{counted(len(problems), 'problem')} with this server's files")
        items = html.Ul([html.Li(str(problem)) for problem in problems[:_MOST_NOTICES]])
        notices.append(html.Details([summary, items], className="notice"))
    return notices
