"""A long ranking, a page at a time."""

import math
from typing import NamedTuple

from dash import html

from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR
from dashboard.web.components.parts import attrs
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

PER_PAGE = MOST_IN_COLOUR


class Paging(NamedTuple):
    visit: Visit
    total: int  # rows
    per_page: int = PER_PAGE

    @property
    def last(self) -> int:
        return max(1, math.ceil(self.total / self.per_page))

    @property
    def page(self) -> int:
        return min(self.visit.query.page, self.last)

    @property
    def span(self) -> tuple[int, int]:
        return (self.page - 1) * self.per_page, self.page * self.per_page

    def pager(self, *, to_top: bool = False) -> Children:
        """`to_top` is for the foot of a list that is longer than the screen."""
        if self.last == 1:
            return None
        page, (start, stop) = self.page, self.span

        def link(text: str, page: int) -> Children:
            marks = attrs(data_key=text.lower(), data_to_top="" if to_top else None)
            return html.A(text, href=self.visit.link(page=page), **marks)

        parts = [
            page > 1 and link("Previous", page - 1),
            html.Span(f"{start + 1:,}–{min(stop, self.total):,} of {self.total:,}"),
            page < self.last and link("Next", page + 1),
        ]
        return html.P(parts, className="pager")
