"""Spelling a query, and reading what comes back, without any of the product's code."""

import csv
import html
import io
import re
import subprocess
from xml.etree import ElementTree

import docx
import openpyxl
import pytest


def flags(query):
    for name, value in query.items():
        yield "--" + name.replace("_", "-")
        if value != "true":
            yield value


def assert_holds(found, expected, at="result"):
    """Everything expected is there, in order. Later releases may add keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert key in found, f"{at} lacks {key}"
            assert_holds(found[key], value, f"{at}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), f"{at} is {found!r}, not {expected!r}"
        for place, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{at}[{place}]")
    elif expected is None or isinstance(expected, bool):
        assert found is expected, f"{at} is {found!r}, not {expected!r}"
    elif isinstance(expected, str):
        assert found == expected, f"{at} is {found!r}, not {expected!r}"
    else:
        # Tight enough to catch rounding, but not a change in the order of a sum.
        assert found == pytest.approx(expected, rel=1e-12), f"{at} is {found!r}, not {expected!r}"


def csv_rows(content):
    """With cells typed as in JSON, so that both can be held against one expectation."""

    def typed(name, cell):
        if name != "round" and re.fullmatch(r"\d+(\.\d+)?", cell):
            return float(cell)
        return {"": None, "True": True, "False": False}.get(cell, cell)

    text = content.decode("utf-8-sig") if isinstance(content, bytes) else content
    return [{name: typed(name, cell) for name, cell in row.items()} for row in csv.DictReader(io.StringIO(text))]


def frame_rows(table):
    return table.astype(object).where(table.notna(), None).to_dict("records")


def sheets(content):
    """The rows of each sheet by its name, with formulas as last worked out."""
    book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    tables = {sheet.title: list(sheet.values) for sheet in book}
    return {
        name: [dict(zip(header, row, strict=True)) for row in rows if any(row)]
        for name, (header, *rows) in tables.items()
    }


def page_text(markup):
    visible = re.sub(r"(?s)<(head|script|style)\b.*?</\1>|<[^>]+>", " ", markup)
    return " ".join(html.unescape(visible).split())


def file_text(content, name):
    if name.endswith(".pdf"):
        parts = [subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=content).decode()]
    elif name.endswith(".svg"):
        parts = ElementTree.fromstring(content).itertext()
    elif name.endswith(".docx"):
        parts = (paragraph.text for paragraph in docx.Document(io.BytesIO(content)).element.xpath("//w:p"))
    elif name.endswith(".xlsx"):
        parts = (str(cell) for rows in sheets(content).values() for row in rows for cell in row.values())
    else:
        parts = [content.decode("utf-8-sig")]
    return " ".join(" ".join(parts).split())


def paper_inches(content):
    """Of a Word file."""
    section = docx.Document(io.BytesIO(content)).sections[0]
    return round(section.page_width.inches, 1), round(section.page_height.inches, 1)
