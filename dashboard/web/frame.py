"""What surrounds every page: header, banner and notices."""

from dash import html
from markupsafe import Markup

from dashboard.results.text import counted
from dashboard.web.header import header
from dashboard.web.markup import Children, to_html
from dashboard.web.page import Page, Slots
from dashboard.web.parts import attrs
from dashboard.web.visit import Visit

_MOST_NOTICES = 20


def framed(page: Page, visit: Visit, *, live: bool) -> list[Children]:
    banner = html.P("Demonstration: every vendor, system and figure here is fictional.", className="banner")
    notices = None if live else Markup(notices_html(visit))
    content = [
        banner if visit.site.demo else None,
        html.Div(notices, role="status", **attrs(data_region="notices")),
        html.Div(page.layout(visit, Slots(page, visit, live))),
    ]
    return [header(visit), html.Main(content, id="content", tabIndex=-1)]


def notices_html(visit: Visit) -> str:
    texts = [f"The link's {name}: {cause}. The default is shown instead." for name, cause in visit.bad_parameters]
    texts += map(str, visit.bad_stores)
    notices: list[Children] = [html.P(text, className="notice") for text in texts[:_MOST_NOTICES]]
    if problems := visit.site.problems:
        summary = html.Summary(f"{counted(len(problems), 'problem')} with this server's files")
        items = html.Ul([html.Li(str(problem)) for problem in problems[:_MOST_NOTICES]])
        notices.append(html.Details([summary, items], className="notice"))
    return to_html(notices)
