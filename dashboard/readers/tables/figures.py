"""Numbers in cells, whose commas and points mean what the rest of the file shows them to mean."""

from collections.abc import Iterable

from dashboard.results.numbers import Figure, figure_of

__all__ = ["Figure", "decimal_mark", "read_figure"]

_FOOTNOTE_MARKS = "*†‡⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾"


def read_figure(text: str, *, whole: bool = False) -> Figure:
    """No values if the text is not a number."""
    bare = text.removeprefix("'").rstrip(_FOOTNOTE_MARKS)
    figure = figure_of(text if bare == "10" and text[-1] not in "0*†‡" else bare)  # 10³ may be a power
    if whole:  # a count written 1,024 has one reading only
        values = {mark: value for mark, value in figure.values.items() if value.is_integer()}
        return figure._replace(values=values or figure.values)
    return figure


def decimal_mark(figures: Iterable[Figure]) -> str | None:
    """The decimal mark that these figures prove; None if they prove neither, or both."""
    marks = {next(iter(one.values)) for one in figures if len(one.values) == 1}
    return marks.pop() if len(marks) == 1 else None
