import io
import itertools
from xml.etree import ElementTree

import pytest
from PIL import Image

from dashboard.charts.axes import axis_for
from dashboard.charts.curves import curve_chart
from dashboard.charts.paper.fonts import Typeface
from dashboard.charts.paper.painting import render
from dashboard.charts.paper.poster import SLIDE, document_figure, poster
from dashboard.charts.paper.shapes import Drawing, Text
from dashboard.charts.paper.svg import bare_svg
from dashboard.charts.plotly import MARGINS
from dashboard.charts.spec import Area, Caption, ChartSpec, Mark, Series
from dashboard.charts.style import Style
from dashboard.exports.charts import caption, paper_chart
from dashboard.exports.job import Job
from tests.builders import ask, curve, results_of
from tests.exports.reopen import ten_long_names

FACE = Typeface([])


def assert_legible(drawing):
    boxes = []
    for text in (shape for shape in drawing.shapes if isinstance(shape, Text)):
        (x, y), length = text.at, FACE.width(text.text, text.size, text.bold)
        start = -length * {"left": 0, "center": 0.5, "right": 1}[text.align]
        along, across = (start, start + length), (-0.8 * text.size, 0.2 * text.size)
        (left, right), (top, bottom) = (across, along) if text.upwards else (along, across)
        assert x + left >= 0 and x + right <= drawing.width and y + top >= 0 and y + bottom <= drawing.height, text
        boxes.append((x + left, x + right, y + top, y + bottom, text.text))
    for a, b in itertools.combinations(boxes, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2], (a[4], b[4])


@pytest.mark.parametrize("size", ["page", "slide"])
@pytest.mark.parametrize("name", ["frontier", "ttft"])
def test_ten_long_names_are_all_there_with_nothing_clipped_or_overlapping(size, name):
    job = Job(ask(results_of(*ten_long_names()), max_ttft=400, min_interactivity=20, title="A long title " * 8))
    spec = paper_chart(job.answer, name)
    drawing = poster(spec, caption(job, spec), FACE, size)
    assert_legible(drawing)
    names = "".join(shape.text for shape in drawing.shapes if isinstance(shape, Text) and shape.bold).replace(" ", "")
    assert len(spec.series) == 10 and all(one.label.replace(" ", "") in names for one in spec.series)
    assert (drawing.width, drawing.height) == SLIDE or size == "page"


def test_crowded_notes_are_moved_apart_in_a_low_plot():
    curves = [curve(f"M{number}", (50, 1000 + number), offline="elected") for number in range(10)]
    assert_legible(document_figure(curve_chart(ask(results_of(*curves), offline=True)), FACE, 480, 155))


def test_text_is_drawn_as_wide_as_it_was_measured():
    text = Text("Imaginary Hyperscale 1,234 tokens/s", (0, 30), 20, "#000000", bold=True)
    picture = Image.open(io.BytesIO(render(Drawing(600, 40, [text]), FACE, "png", 72)))
    inked = picture.convert("L").point(lambda grey: grey < 128).getbbox()
    assert inked[2] == pytest.approx(FACE.width(text.text, 20, bold=True), rel=0.02)


def test_an_area_takes_its_series_colour():
    axis = axis_for("x", [10])
    series = [Series("a", "A", "", Style("#0000ff", "square"))]
    spec = ChartSpec("map", "Map", axis, axis, series, areas=[Area(0, axis.high, 0, axis.high, "a")])
    picture = Image.open(io.BytesIO(render(poster(spec, Caption("Map"), FACE), FACE, "png", 72)))
    assert picture.getpixel((280, 140))[:3] == pytest.approx((127, 127, 255), abs=2)


def test_the_bare_chart_puts_a_point_where_plotly_will():
    x, y = axis_for("x", [10])._replace(high=10), axis_for("y", [1, 100], log=True)._replace(low=1, high=100)
    series = [Series("a", "A name", "", Style("#0000ff", "circle"), marks=[Mark(5, 10)])]
    root = ElementTree.fromstring(bare_svg(ChartSpec("c", "A title", x, y, series), 800, 400))
    (dot,) = root.findall(".//{*}circle")
    middle = ((MARGINS["l"] + 800 - MARGINS["r"]) / 2, (MARGINS["t"] + 400 - MARGINS["b"]) / 2)
    assert (float(dot.get("cx")), float(dot.get("cy"))) == middle
    assert not {"A name", "A title"} & set(root.itertext()) and not root.findall(".//{*}polygon")


def test_a_character_that_the_main_font_lacks_leaves_the_rest_of_its_line_as_it_was():
    def start_of(words):
        drawing = Drawing(300, 40, [Text(at=(5, 25), text=words, size=14, colour="#000000")])
        picture = Image.open(io.BytesIO(render(drawing, Typeface([words]), "png", 72)))
        return picture.crop((0, 0, int(FACE.width("Exämple", 14)), 40)).tobytes()

    assert start_of("Exämple 昇龍 \U0003fffd box") == start_of("Exämple") != start_of("Another")
