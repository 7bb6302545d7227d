"""The source note under a page."""

from collections.abc import Sequence

from dash import html

from dashboard.analysis.curves import Curve
from dashboard.exports.citation import footnote
from dashboard.web.markup import Children
from dashboard.web.visit import Visit


def source_note(visit: Visit, curves: Sequence[Curve]) -> Children:
    return [html.P(paragraph) for paragraph in footnote(visit.answer, curves)] if curves else None
