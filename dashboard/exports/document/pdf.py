"""A document as PDF, set by Typst from report.typ."""

import re
from pathlib import Path
from typing import Any

import orjson
import typst

from dashboard.charts.paper.fonts import Typeface
from dashboard.charts.paper.painting import typst_fonts, typst_svg
from dashboard.charts.paper.poster import document_figure
from dashboard.exports.document import blocks
from dashboard.exports.document.blocks import Block, Chart, Document, Heading, Items, Paragraph, Table, with_links

_TEMPLATE = Path(__file__).with_name("report.typ")
_SERIF_SIZES = {"title": 21, "heading": 15, "answer": 15}
_SANS_SIZES = {"body": 9.5, "table": 8.5, "note": 7.8}
_LIST_INDENT = 20
_SERIF_EXCESS = 1.25  # text is measured in the sans-serif font, and some serif letters are wider


def to_pdf(document: Document, face: Typeface) -> bytes:
    setter = _Setter(document, face)
    content = {
        "title": document.title,
        "shown_title": setter.breakable(document.title, "title"),
        "author": document.author,
        "byline": setter.breakable(document.byline, "table"),
        "footer": document.footer,
        "page": document.page_size,
        "margins": (blocks.SIDE_MARGIN, blocks.TOP_MARGIN, blocks.BOTTOM_MARGIN),
        "padding": blocks.CELL_PADDING,
        "fonts": face.families,
        "sizes": setter.sizes,
        "blocks": list(map(setter.block, document.blocks, [*document.blocks[1:], None])),
    }
    inputs = {"document": orjson.dumps(content).decode()}
    pdf = typst.Compiler(_TEMPLATE, font_paths=typst_fonts(), sys_inputs=inputs).compile(format="pdf")
    assert isinstance(pdf, bytes)
    return pdf


class _Setter:
    def __init__(self, document: Document, face: Typeface) -> None:
        self.face, self.width, self.links = face, document.text_width, document.links
        # DejaVu, the font of a server with no others, runs about this much wider than Arial.
        scale = 0.88 if face.families[0] == "DejaVu Sans" else 1
        self.sizes = _SERIF_SIZES | {name: size * scale for name, size in _SANS_SIZES.items()}

    def block(self, block: Block, following: Block | None) -> dict[str, Any]:
        if isinstance(block, Heading):
            return block._asdict() | {
                "type": "heading",
                "text": self.breakable(block.text, "heading" if block.level == 1 else "body"),
            }
        if isinstance(block, Paragraph):
            return self._paragraph(block) | {"type": "paragraph", "sticky": isinstance(following, Table | Chart)}
        if isinstance(block, Items):
            paragraphs = list(map(self._paragraph, block.paragraphs))
            return {"type": "items", "numbered": block.numbered, "paragraphs": paragraphs}
        if isinstance(block, Table):
            return self._table(block)
        drawing = document_figure(block.spec, self.face, self.width, block.height, legend=block.legend)
        return {"type": "chart", "svg": typst_svg(drawing, self.face), "alt": block.spec.title}

    def breakable(self, text: str, style: str, room: float | None = None, *, bold: bool = True) -> str:
        """Typst lets a word that is wider than its line run over the edge, so break such words here."""
        room = (room or self.width - _LIST_INDENT) / (_SERIF_EXCESS if style in _SERIF_SIZES else 1)
        return re.sub(r"[^ \n]+", lambda word: "\n".join(self.face.wrap(word[0], self.sizes[style], room, bold)), text)

    def _paragraph(self, paragraph: Paragraph) -> dict[str, Any]:
        style = paragraph.kind if paragraph.kind in self.sizes else "body"
        pieces = [
            (text, text) if is_link else (self.breakable(text, style, bold=style == "answer"), None)
            for text, is_link in with_links(paragraph.text, self.links)
        ]
        return {"kind": paragraph.kind, "lead": self.breakable(paragraph.lead, style), "pieces": pieces}

    def _table(self, table: Table) -> dict[str, Any]:
        widths = table.column_widths(self.width)

        def fitted(cells: Any, naming: int | None) -> list[str]:
            return [
                self.breakable(cell, "table", width - 2 * blocks.CELL_PADDING, bold=index == naming)
                for index, (cell, width) in enumerate(zip(cells, widths, strict=True))
            ]

        room = sum(widths[table.naming :]) - 2 * blocks.CELL_PADDING
        return {
            "type": "table",
            "header": fitted(table.header, None),
            "rows": [
                {"cells": fitted(row.cells, table.naming), "note": self.breakable(row.note, "note", room, bold=False)}
                for row in table.rows
            ],
            "widths": widths,
            "figures": list(table.figures),
            "naming": table.naming,
        }
