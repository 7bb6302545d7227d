"""Exports, opened again as their readers would open them."""

import csv
import io
import subprocess
from xml.etree import ElementTree

import docx
import openpyxl
import pptx
from docx.oxml.ns import qn

from dashboard.exports.formats import export
from dashboard.exports.job import Job
from tests.builders import ask, curve

R1 = {"model": "deepseek-r1", "max_ttft": 400, "min_interactivity": 20}
R1_ID = "1.0.0.deepseek-r1.deepseek_r1_eval.1"
WITH_TEXT = ("chart.svg", "chart.pdf", "report.pdf", "report.docx", "report.xlsx", "report.csv")


def exported(results, kind, **query):
    return export(Job(ask(results, **query)), kind)


def ten_long_names():
    names = [f"Imaginary Hyperscale Computing and Storage Cooperative no. {number}" for number in range(9)] + ["W" * 60]
    return [
        curve(
            name,
            *((200 / step + index, (1000 + 300 * index) * step, 90 * step + 9 * index) for step in range(1, 7)),
            curve_id=f"c{index}",
            result_id=f"1.0.0.fable.fable_eval.{index}",
            status=("verified", "provisional")[index % 2],
            offline=None,
        )
        for index, name in enumerate(names)
    ]


def pdftotext(content, *options):
    done = subprocess.run(["pdftotext", *options, "-", "-"], input=content, capture_output=True, check=True)
    assert done.stderr == b""
    return done.stdout.decode()


def word(content):
    return docx.Document(io.BytesIO(content))


def slides(content):
    return list(pptx.Presentation(io.BytesIO(content)).slides)


def slide_text(slide):
    return " ".join(one.text for one in slide.element.xpath(".//a:p"))


def workbook(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def csv_records(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def text_of(content, kind):
    """All of a file's text, on one line."""
    if kind.endswith("pdf"):
        parts = [pdftotext(content, "-raw")]
    elif kind.endswith("svg"):
        parts = ElementTree.fromstring(content).itertext()
    elif kind.endswith("docx"):
        paragraphs = word(content).element.iter(qn("w:p"))
        parts = ("".join(text.text or "" for text in one.iter(qn("w:t"))) for one in paragraphs)
    elif kind.endswith("pptx"):
        parts = map(slide_text, slides(content))
    elif kind.endswith("xlsx"):
        parts = (str(cell) for sheet in workbook(content) for row in sheet.values for cell in row if cell is not None)
    else:
        parts = (cell for row in csv_records(content) for pair in row.items() for cell in pair)
    return " ".join(" ".join(parts).split())
