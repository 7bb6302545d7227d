"""What a document says, free of layout. PDF, Word and the clipboard each draw the same blocks."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from dashboard.charts.spec import ChartSpec
from dashboard.exports.citation import WEB_ADDRESS

SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN, CELL_PADDING = 54, 44, 52, 3


class Heading(NamedTuple):
    text: str
    level: Literal[1, 2] = 1
    new_page: bool = False


class Paragraph(NamedTuple):
    text: str
    kind: Literal["body", "answer", "caution", "note"] = "body"
    lead: str = ""  # a few bold words before the text


class Items(NamedTuple):
    paragraphs: Sequence[Paragraph]
    numbered: bool = False


class Row(NamedTuple):
    cells: Sequence[str]
    note: str = ""  # runs under the cells, from the naming column on


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Row]
    widths: Sequence[float]  # relative
    figures: Collection[int] = ()  # columns to align right
    naming: int = 0  # the column that names each row

    def column_widths(self, total: float) -> list[float]:
        return [total * width / sum(self.widths) for width in self.widths]


class Chart(NamedTuple):
    spec: ChartSpec
    height: float = 200  # of the plot, in points
    legend: bool = True


Block = Heading | Paragraph | Items | Table | Chart


class Document(NamedTuple):
    title: str
    byline: str
    author: str
    footer: str
    paper: Literal["a4", "letter"]
    blocks: Sequence[Block]
    links: Collection[str] = ()  # the addresses that may be followed; any other, such as a user's, stays text

    @property
    def page_size(self) -> tuple[float, float]:
        """In points, like the margins."""
        return (595.28, 841.89) if self.paper == "a4" else (612, 792)

    @property
    def text_width(self) -> float:
        return self.page_size[0] - 2 * SIDE_MARGIN


def with_links(text: str, links: Collection[str] | None = None) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is a web address; given `links`, one of those."""
    pieces = WEB_ADDRESS.split(text)
    return [(piece, piece in (pieces[1::2] if links is None else links)) for piece in pieces if piece]


def texts_in(value: object) -> Iterator[str]:
    """Every string in a document or any part of one."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for part in value:
            yield from texts_in(part)
