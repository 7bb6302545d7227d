"""A document as an editable Word file, with Word's own headings, lists and tables."""

import datetime
import io
from collections.abc import Sequence
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from dashboard.charts.paper.fonts import Typeface
from dashboard.charts.paper.painting import render
from dashboard.charts.paper.poster import document_figure
from dashboard.exports.document import blocks
from dashboard.exports.document.blocks import Chart, Document, Heading, Items, Paragraph, Table, with_links

_INK, _MUTED, _CAUTION, _LINK, _RULE = "16191E", "4D5561", "6B4100", "0B5FA5", "C9CED6"
_PICTURE_DPI = 220
_TWIPS_PER_POINT = 20
# Font, size, colour, bold, and the space before and after, in points.
_STYLES = {
    "Normal": ("Arial", 9.5, _INK, False, 0, 5),
    "Title": ("Georgia", 19, _INK, True, 0, 3),
    "Subtitle": ("Arial", 8.5, _MUTED, False, 0, 8),
    "Heading 1": ("Georgia", 13.5, _INK, True, 16, 5),
    "Heading 2": ("Arial", 9.5, _INK, True, 6, 2),
    "Answer": ("Georgia", 13, _INK, True, 3, 4),
    "Caution": ("Arial", 8.5, _CAUTION, False, 2, 4),
    "Note": ("Arial", 8, _MUTED, False, 3, 2),
    "Figure": ("Arial", 9.5, _INK, False, 0, 0),
    "Table Text": ("Arial", 8.5, _INK, False, 2, 1),
    "Table Heading": ("Arial", 8.5, _MUTED, False, 2, 2),
    "Table Note": ("Arial", 7.5, _MUTED, False, 0, 2),
    "List Number": ("Arial", 9.5, _INK, False, 0, 6),
    "List Bullet": ("Arial", 9.5, _INK, False, 0, 4),
    "Footer": ("Arial", 7.5, _MUTED, False, 0, 0),
}
_STYLE_OF_KIND = {"body": "Normal", "answer": "Answer", "caution": "Caution", "note": "Note"}


def to_docx(document: Document, face: Typeface) -> bytes:
    writer = _Writer(document, face)
    for block, following in zip(document.blocks, [*document.blocks[1:], None], strict=True):
        if isinstance(block, Heading):
            writer.add(f"Heading {block.level}", block.text).paragraph_format.page_break_before = block.new_page or None
        elif isinstance(block, Paragraph):
            written = writer.paragraph(block, _STYLE_OF_KIND[block.kind])
            written.paragraph_format.keep_with_next = isinstance(following, Table | Chart) or None
        elif isinstance(block, Items):
            for paragraph in block.paragraphs:
                writer.paragraph(paragraph, "List Number" if block.numbered else "List Bullet")
        elif isinstance(block, Table):
            writer.table(block)
        else:
            writer.chart(block)
    out = io.BytesIO()
    writer.file.save(out)
    return out.getvalue()


def _element(tag: str, *children: Any, **attributes: object) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    element.extend(children)
    return element


def _border(side: str, colour: str, eighths: int, space: int = 0) -> Any:
    return _element(side, val="single", sz=eighths, space=space, color=colour)


class _Writer:
    def __init__(self, document: Document, face: Typeface) -> None:
        self.file: Any = docx.Document()
        self.face, self.width, self.links = face, document.text_width, document.links
        self._style_ids = {name: self._define(name, *look) for name, look in _STYLES.items()}
        self._set_up(document)
        self.add("Title", document.title)
        self.add("Subtitle", document.byline)

    def add(self, style: str, text: str = "") -> Any:
        return self._styled(self.file.add_paragraph(text), style)

    def paragraph(self, paragraph: Paragraph, style: str) -> Any:
        written = self.add(style)
        if paragraph.lead:
            written.add_run(f"{paragraph.lead} ").bold = True
        for text, is_link in with_links(paragraph.text, self.links):
            run = written.add_run(text)
            if is_link:
                run.font.color.rgb = RGBColor.from_string(_LINK)
                link = _element("hyperlink", run._r)
                link.set(qn("r:id"), self.file.part.relate_to(text, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
                written._p.append(link)
        return written

    def chart(self, chart: Chart) -> None:
        drawing = document_figure(chart.spec, self.face, self.width, chart.height, legend=chart.legend)
        picture = io.BytesIO(render(drawing, self.face, "png", _PICTURE_DPI))
        shape = self.add("Figure").add_run().add_picture(picture, width=Pt(self.width))
        shape._inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))
        shape._inline.docPr.set("descr", chart.spec.title)

    def table(self, table: Table) -> None:
        grid = self.file.add_table(0, len(table.header))
        grid.autofit = False
        for column, width in zip(grid.columns, table.column_widths(self.width), strict=True):
            column.width = Pt(width)
        padding = (_element(side, w=blocks.CELL_PADDING * _TWIPS_PER_POINT, type="dxa") for side in ("left", "right"))
        layout = grid._tbl.tblPr.find(qn("w:tblLayout"))
        layout.addprevious(_element("tblBorders", _border("bottom", _RULE, 4)))
        layout.addnext(_element("tblCellMar", *padding))
        heading = self._row(grid, table, table.header, "Table Heading", keep=True)
        heading._tr.get_or_add_trPr().append(_element("tblHeader"))
        for cell in heading.cells:
            cell._tc.get_or_add_tcPr().append(_element("vAlign", val="bottom"))
        for index, row in enumerate(table.rows):
            cells = self._row(grid, table, row.cells, "Table Text", keep=bool(row.note)).cells
            for cell in cells:
                rule = _border("top", _RULE, 4) if index else _border("top", _INK, 6)
                cell._tc.get_or_add_tcPr().append(_element("tcBorders", rule))
            cells[table.naming].paragraphs[0].runs[0].bold = True
            if row.note:
                self._note(grid, table, row.note)

    def _note(self, grid: Any, table: Table, text: str) -> None:
        """Not by `merge`, which searches the whole table for each cell."""
        row = self._row(grid, table, [""] * len(table.header), "Table Note", keep=False)
        cell, *covered = row.cells[table.naming :]
        cell.width, cell._tc.grid_span = sum(one.width for one in (cell, *covered)), 1 + len(covered)
        for one in covered:
            row._tr.remove(one._tc)
        cell.paragraphs[0].add_run(text)

    def _row(self, grid: Any, table: Table, texts: Sequence[str], style: str, *, keep: bool) -> Any:
        row = grid.add_row()
        row._tr.get_or_add_trPr().append(_element("cantSplit"))
        for index, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            paragraph = self._styled(cell.paragraphs[0], style)
            paragraph.paragraph_format.keep_with_next = keep or None
            if index in table.figures:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if any(texts):
                paragraph.add_run(text)
        return row

    def _styled(self, paragraph: Any, style: str) -> Any:
        # By ID: python-docx searches all the styles whenever it is given a name.
        paragraph._p.style = self._style_ids[style]
        return paragraph

    def _define(self, name: str, font: str, size: float, colour: str, bold: bool, before: float, after: float) -> str:
        styles = self.file.styles
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        # The blank document's theme fonts, rules and tab stops would override ours.
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:tabs | w:pPr/w:contextualSpacing"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.bold = font, Pt(size), bold
        style.font.color.rgb = RGBColor.from_string(colour)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.0
        if name in ("Subtitle", "Caution"):
            rule = _element("pBdr", _border("bottom", _INK, 6, space=5))
            wash = _element("shd", val="clear", color="auto", fill="FDF4E1")
            style.element.pPr.find(qn("w:spacing")).addprevious(rule if name == "Subtitle" else wash)
        return str(style.style_id)

    def _set_up(self, document: Document) -> None:
        about = self.file.core_properties
        about.title, about.author, about.last_modified_by, about.comments = document.title, document.author, "", ""
        about.created = about.modified = datetime.datetime.now(datetime.UTC)
        # Without this Word opens the file in compatibility mode.
        for setting in self.file.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
            setting.set(qn("w:val"), "15")
        page = self.file.sections[0]
        page.page_width, page.page_height = map(Pt, document.page_size)
        page.left_margin = page.right_margin = Pt(blocks.SIDE_MARGIN)
        page.top_margin, page.bottom_margin = Pt(blocks.TOP_MARGIN), Pt(blocks.BOTTOM_MARGIN)
        page.header_distance = page.footer_distance = Pt(28)
        footer = page.footer.paragraphs[0]
        footer.paragraph_format.tab_stops.add_tab_stop(Pt(self.width), WD_TAB_ALIGNMENT.RIGHT)
        footer.add_run(f"{document.footer}\t")
        footer._p.append(_element("fldSimple", footer.add_run("1")._r, instr="PAGE"))
