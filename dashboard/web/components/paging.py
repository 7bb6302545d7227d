"""A long ranking, a page at a time."""

import math
from typing import NamedTuple

from dash import html

from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR
from dashboard.web.components.parts import action
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

PER_PAGE = MOST_IN_COLOUR


class Paging(NamedTuple):
    visit: Visit
    total: int  # rows

    @property
    def last(self) -> int:
        return max(1, math.ceil(self.total / PER_PAGE))

    @property
    def page(self) -> int:
        return min(self.visit.query.page, self.last)

    @property
    def span(self) -> tuple[int, int]:
        return (self.page - 1) * PER_PAGE, self.page * PER_PAGE

    def pager(self) -> Children:
        if self.last == 1:
            return None
        page, (start, stop) = self.page, self.span
        parts = [
            page > 1 and action(self.visit, "Previous", "previous", page=page - 1),
            html.Span(f"{start + 1:,}–{min(stop, self.total):,} of {self.total:,}"),
            page < self.last and action(self.visit, "Next", "next", page=page + 1),
        ]
        return html.P(parts, className="pager")
