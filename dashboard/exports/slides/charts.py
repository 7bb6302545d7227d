"""PowerPoint's own charts, each with the sheet that Edit Data opens."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import xlsxwriter
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_MARKER_STYLE, XL_TICK_MARK
from pptx.enum.dml import MSO_LINE_DASH_STYLE
from pptx.util import Pt

from dashboard.analysis.ranking.costs import money
from dashboard.charts.purchase import Bar, short_name
from dashboard.charts.spec import Axis, ChartSpec
from dashboard.charts.style import COLOURS, GREY
from dashboard.exports.slides.slides import INK, MUTED, RULE, SANS, Drawer, Frame, rgb

_BAR_HEIGHT = 80  # at most, in points
_DASHES = {"dash": MSO_LINE_DASH_STYLE.DASH, "dot": MSO_LINE_DASH_STYLE.SQUARE_DOT}


# python-pptx's own sheets would take a name such as "=Voice" for a formula, and an address for a link.
class _BarData(CategoryChartData):
    @property
    def xlsx_blob(self) -> bytes:
        (series,) = self
        return _sheet([(None, series.name), *zip((one.label for one in self.categories), series.values, strict=True)])


class _LineData(XyChartData):
    @property
    def xlsx_blob(self) -> bytes:
        tables = ([(None, one.name), *zip(one.x_values, one.y_values, strict=True), ()] for one in self)
        return _sheet(row for table in tables for row in table)


def _sheet(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.set_column(0, 1, 28)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                (sheet.write_string if isinstance(cell, str) else sheet.write)(row, column, cell)
    return out.getvalue()


def bar_chart(bars: Sequence[Bar], currency: str, title: str) -> Drawer:
    def draw(shapes: Any, box: Frame) -> None:
        data: Any = _BarData()  # type: ignore[no-untyped-call]
        data.categories = [short_name(bar.name) for bar in bars]
        data.add_series(f"Cost a year ({currency})", [bar.cost for bar in bars])
        box = box._replace(height=min(box.height, 40 + _BAR_HEIGHT * len(bars)))
        chart = _added(shapes, XL_CHART_TYPE.BAR_CLUSTERED, box, data, title)
        _titled(chart.chart_title, title, 14, INK)
        chart.has_legend = chart.value_axis.visible = chart.value_axis.has_major_gridlines = False
        chart.value_axis.minimum_scale, chart.category_axis.reverse_order = 0, True
        _quiet(chart.category_axis)
        plot = chart.plots[0]
        plot.gap_width, plot.vary_by_categories = 60, False
        series = plot.series[0]
        labels = series.data_labels
        labels.show_value, labels.position = True, XL_LABEL_POSITION.OUTSIDE_END
        labels.number_format = f'"{money(1000, currency).removesuffix("1,000")}"#,##0'
        _filled(series.format, COLOURS[0])
        for place, bar in enumerate(bars):
            if bar.muted:
                _filled(series.points[place].format, GREY)

    return draw


def line_chart(spec: ChartSpec) -> Drawer:
    """A spec from `api_chart`. The buyer's volume and the break-even are series too, so they follow their cells."""

    def draw(shapes: Any, box: Frame) -> None:
        volume = spec.guides[0]
        lines: list[tuple[str, Sequence[tuple[float, float]], str, str]]
        # An API's line needs only its ends. LibreOffice drops a series that is shorter than a later one.
        corners = [one.line if one.key == "fleet" else (one.line[0], one.line[-1]) for one in spec.series]
        lines = [
            (short_name(one.label), points, one.style.colour, one.style.line)
            for one, points in zip(spec.series, corners, strict=True)
            if len(one.line) > 1
        ]
        lines.append((spec.notes[0].text, (volume.start, volume.end), MUTED, "dot"))
        lines += [(one.label, one.line, one.style.colour, "") for one in spec.series if len(one.line) == 1]
        lines += [(spec.callout.text, [spec.callout.at], INK, "")] if spec.callout else []
        data: Any = _LineData()  # type: ignore[no-untyped-call]
        x_unit, y_unit = _unit(spec.x), _unit(spec.y)
        for name, points, *_ in lines:
            added = data.add_series(name)
            for x, y in points:
                added.add_data_point(x / x_unit, y / y_unit)
        chart = _added(shapes, XL_CHART_TYPE.XY_SCATTER_LINES, box, data, spec.title)
        chart.has_title, chart.has_legend = False, True
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
        for drawn, axis in ((chart.category_axis, spec.x), (chart.value_axis, spec.y)):
            unit = _unit(axis)
            drawn.minimum_scale, drawn.maximum_scale, drawn.major_unit = 0, axis.high / unit, axis.ticks[1][0] / unit
            drawn.major_gridlines.format.line.color.rgb = rgb("E8EAEE")
            _titled(drawn.axis_title, axis.title, 12, MUTED)
            _quiet(drawn)
        for series, (_, _, colour, kind) in zip(chart.plots[0].series, lines, strict=True):
            series.marker.style = XL_MARKER_STYLE.NONE if kind else XL_MARKER_STYLE.DIAMOND
            if kind:
                line = series.format.line
                line.color.rgb, line.dash_style = rgb(colour), _DASHES.get(kind)
                line.width = Pt(1.25 if colour == MUTED else 2.5)
            else:
                series.marker.size = 12
                _filled(series.marker.format, colour)
                _filled(series.format, colour)
                series.format.line.fill.background()

    return draw


def _unit(axis: Axis) -> float:
    """What one of the axis's figures stands for, as its title says."""
    value, text = axis.ticks[1]
    return float(f"{value / float(text.replace(',', '')):.1g}")


def _added(shapes: Any, kind: XL_CHART_TYPE, box: Frame, data: Any, description: str) -> Any:
    frame = shapes.add_chart(kind, *map(Pt, box), data)
    frame.name = description
    font = frame.chart.font
    font.name, font.size, font.color.rgb = SANS, Pt(12), rgb(INK)
    return frame.chart


def _titled(title: Any, text: str, size: float, colour: str) -> None:
    run = title.text_frame.paragraphs[0].add_run()
    run.text, run.font.size, run.font.bold, run.font.color.rgb = text, Pt(size), colour == INK, rgb(colour)


def _quiet(axis: Any) -> None:
    axis.major_tick_mark, axis.format.line.color.rgb = XL_TICK_MARK.NONE, rgb(RULE)


def _filled(look: Any, colour: str) -> None:
    look.fill.solid()
    look.fill.fore_color.rgb = rgb(colour)
