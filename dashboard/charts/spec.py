"""What a chart shows, decided once. The two renderers only draw it. Coordinates are data values."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from dashboard.analysis.ranking.frontier import XY
from dashboard.charts.style import Style


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    log: bool
    ticks: Sequence[tuple[float, str]]


class Mark(NamedTuple):
    x: float
    y: float
    filled: bool = True  # hollow where the point misses a limit
    ringed: bool = False  # the reading
    hover: Sequence[str] = ()  # plain lines; the first is the heading
    faded: bool = False  # it misses a limit that no axis shows


class Series(NamedTuple):
    key: str  # the curve's ID, for a series that is a curve
    label: str
    standing: str  # review status and availability, in words, for the legend
    style: Style
    line: Sequence[XY] = ()  # every corner, to be joined by straight segments
    marks: Sequence[Mark] = ()
    faded: Sequence[Sequence[XY]] = ()  # more of the line, through the faded marks
    tag: str = ""  # its name on the plot itself
    number: int | None = None  # its rank, where the plot has room for no more than that

    @property
    def legend_label(self) -> str:
        return f"{self.number}. {self.label}" if self.number else self.label


class LimitLine(NamedTuple):
    """A line across the chart, with the side that fails shaded."""

    axis: Literal["x", "y"]
    value: float
    label: str
    fails: Literal["below", "above"]


class Handle(NamedTuple):
    """A limit that the page lets the user drag along an axis. Without a value it rests at the lenient end."""

    axis: Literal["x", "y"]
    parameter: str
    is_floor: bool
    value: float | None


class Callout(NamedTuple):
    """A few words about one point. The renderer finds room for them."""

    text: str
    at: XY


class Guide(NamedTuple):
    """A thin dotted segment that is not a measurement: an Offline ceiling, or the way to an estimate."""

    start: XY
    end: XY
    colour: str
    hover: Sequence[str] = ()  # if given, the end carries a small cross


class Note(NamedTuple):
    """Text on the chart. `align` is the side of the text that sits at `at`."""

    text: str
    at: XY
    align: Literal["left", "center", "right"] = "left"
    valign: Literal["top", "center", "bottom"] = "center"
    points_to: XY | None = None  # joined by a thin leader
    colour: str | None = None  # of a curve's name and its leader


class Area(NamedTuple):
    """A filled rectangle in the colour of one of the chart's series."""

    left: float
    right: float
    bottom: float
    top: float
    series: str
    hover: Sequence[str] = ()


class ChartSpec(NamedTuple):
    name: str
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series] = ()
    others: Sequence[XY] = ()  # points of the curves that are not drawn in colour
    other_count: int = 0  # how many curves those are
    limits: Sequence[LimitLine] = ()
    guides: Sequence[Guide] = ()
    notes: Sequence[Note] = ()
    areas: Sequence[Area] = ()
    callout: Callout | None = None
    handle: Handle | None = None
    zoomable: bool = False
    zoomed: bool = False
    faded_means: str = ""  # for the key
    remarks: Sequence[str] = ()  # sentences to print under the chart
    fills: tuple[str, str] = ("meets the limits", "misses a limit")  # what a filled and a hollow mark mean


class Caption(NamedTuple):
    """What lets a chart stand alone."""

    title: str
    subtitle: str = ""
    footnote: Sequence[str] = ()
    details: Mapping[str, str] = {}  # by series key, a line for its legend entry
    apart: Mapping[str, str] = {}  # by series key, the heading that it is listed under, after the rest
