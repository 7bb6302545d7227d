"""Spreadsheet formulas that know their own results, which a workbook must store for programs that do not calculate."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

NEVER = 1e15  # in place of a figure that must lose every comparison
_COMPARISON, _SUM, _PRODUCT, _WHOLE = range(4)


def _operator(
    sign: str, binding: int, apply: Callable[[Any, Any], Any], *, swapped: bool = False
) -> Callable[["Expression", object], "Expression"]:
    def method(self: "Expression", other: object) -> "Expression":
        left, right = (term(other), self) if swapped else (self, term(other))
        first = left.text if left.binding >= max(binding, _SUM) else f"({left.text})"
        second = right.text if right.binding > binding else f"({right.text})"
        read = _as_it_is if sign in ("=", "<>") else _number
        return Expression(f"{first}{sign}{second}", apply(read(left.value), read(right.value)), binding)

    return method


def _as_it_is(value: Any) -> Any:
    return "" if value is None else value


def _number(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.astype(float, copy=False)
    return math.nan if isinstance(value, str) else float(value or 0)


def _divided(above: Any, below: Any) -> Any:
    return above / below if isinstance(below, np.ndarray) or below else above * math.nan


class Expression:
    """Part of a formula. Its value is an array for a range, None for an empty cell, and NaN for an error."""

    __slots__ = ("binding", "text", "value")

    def __init__(self, text: str, value: Any, binding: int = _WHOLE) -> None:
        self.text, self.value, self.binding = text, value, binding

    __add__, __radd__ = _operator("+", _SUM, operator.add), _operator("+", _SUM, operator.add, swapped=True)
    __sub__ = _operator("-", _SUM, operator.sub)
    __mul__, __rmul__ = _operator("*", _PRODUCT, operator.mul), _operator("*", _PRODUCT, operator.mul, swapped=True)
    __truediv__, __rtruediv__ = _operator("/", _PRODUCT, _divided), _operator("/", _PRODUCT, _divided, swapped=True)
    __lt__, __le__ = _operator("<", _COMPARISON, operator.lt), _operator("<=", _COMPARISON, operator.le)
    __gt__, __ge__ = _operator(">", _COMPARISON, operator.gt), _operator(">=", _COMPARISON, operator.ge)
    eq, ne = _operator("=", _COMPARISON, operator.eq), _operator("<>", _COMPARISON, operator.ne)


def term(value: object) -> Expression:
    """A text given here must be ours: a user's goes into a cell of its own."""
    if isinstance(value, Expression):
        return value
    if isinstance(value, str):
        return Expression(f'"{value}"', value)
    return Expression(str(value).upper(), value)


def _function(spelling: str, apply: Callable[..., Any]) -> Callable[..., Expression]:
    def call(*given: object) -> Expression:
        terms = [term(one) for one in given]
        return Expression(spelling.format(",".join([one.text for one in terms])), apply(*[one.value for one in terms]))

    return call


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def _cells(values: tuple[Any, ...]) -> list[Any]:
    return [cell for one in values for cell in (one.tolist() if isinstance(one, np.ndarray) else (one,))]


def _numbers(values: tuple[Any, ...]) -> list[float]:
    return [cell for cell in _cells(values) if _is_number(cell)]


def _at(cells: Any, place: Any) -> Any:
    return cells[int(place) - 1] if _is_number(place) and 1 <= place <= len(cells) else math.nan


def _match(wanted: Any, cells: Any) -> float:
    found = np.flatnonzero(cells == wanted)
    return int(found[0]) + 1 if len(found) else math.nan


def _text(value: Any) -> str:
    return f"{value:.15g}" if _is_number(value) else value or ""


IF = _function("IF({})", lambda test, then, otherwise: then if test else otherwise)
AND, OR = _function("AND({})", lambda *tests: all(tests)), _function("OR({})", lambda *tests: any(tests))
NOT = _function("NOT({})", operator.not_)
N = _function("N({})", lambda value: value if _is_number(value) else 0)
ISNUMBER = _function("ISNUMBER({})", _is_number)
MIN = _function("MIN({})", lambda *values: min(_numbers(values), default=0))
MAX = _function("MAX({})", lambda *values: max(_numbers(values), default=0))
SUM = _function("SUM({})", lambda *values: math.fsum(_numbers(values)))
COUNT = _function("COUNT({})", lambda *values: len(_numbers(values)))
COUNTA = _function("COUNTA({})", lambda *values: sum(cell is not None for cell in _cells(values)))
COUNTIF = _function("COUNTIF({})", lambda cells, wanted: cells.tolist().count(wanted))
MOD = _function("MOD({})", lambda value, by: _number(value) % by)
ROUND = _function("ROUND({})", lambda value, decimals: round(float(_number(value)), decimals))
CEILING = _function("ROUNDUP({},0)", lambda value: float(np.ceil(value)))
INDEX, MATCH = _function("INDEX({})", _at), _function("MATCH({},0)", _match)
SMALL = _function("SMALL({})", lambda cells, place: _at(np.sort(cells), place))
JOIN = _function("CONCATENATE({})", lambda *parts: "".join(map(_text, parts)))
MID = _function("MID({})", lambda text, start, length: _text(text)[start - 1 :][:length])
DIGITS = _function("IFERROR(VALUE({}),-1)", lambda text: int(text) if text.isdecimal() else -1)
# SUMPRODUCT makes every spreadsheet program take its argument cell by cell, with no array formula.
SUM_OF = _function("SUMPRODUCT({})", lambda cells: float(_number(cells).sum()))
LEAST_OF = _function("SUMPRODUCT(MIN({}))", lambda cells: float(cells.min()))
MOST_OF = _function("SUMPRODUCT(MAX({}))", lambda cells: float(cells.max()))


def places(cells: Expression) -> Expression:
    """1, 2, 3 and so on, along a range."""
    return Expression(f"ROW({cells.text})-MIN(ROW({cells.text}))+1", np.arange(1.0, len(cells.value) + 1), _SUM)


def part_of(cells: Expression, first: Expression, last: Expression) -> Expression:
    text = f"INDEX({cells.text},{first.text}):INDEX({cells.text},{last.text})"
    return Expression(text, cells.value[int(first.value) - 1 : int(last.value)])


def among(keys: Expression, listed: Expression) -> Expression:
    """For each key of a range, whether a text holds it."""
    return Expression(
        f"ISNUMBER(FIND({keys.text},{listed.text}))", np.array([key in listed.value for key in keys.value])
    )
