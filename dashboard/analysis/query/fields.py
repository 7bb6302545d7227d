"""The kinds of value that a query holds, each read from text as tolerantly as is safe."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, WrapValidator

from dashboard.results.metrics import exact
from dashboard.results.numbers import Side, figure_of, spell_number, typed_number
from dashboard.results.text import MAX_TEXT, listed, printable

NOTHING = "none"
MAX_ITEMS = 200


def quantity(
    units: Mapping[str, float], most: float, *, zero: bool = False, side: Side | None = None, usual: float | None = None
) -> BeforeValidator:
    """A positive number up to `most`, with an optional unit that scales it.

    `side` is the comparison that agrees with the field. Of two readings, one above `usual` is not meant.
    """

    def read(value: Any) -> float | None:
        if value is None:
            return None
        number = round(typed_number(value, units, side=side, plausible=(0, usual or most)), 12)
        if number < 0 or (number == 0 and not zero):
            raise ValueError("must not be negative" if zero else "must be above 0")
        if number > most:
            raise ValueError(f"must be at most {exact(most)}")
        return number

    return BeforeValidator(read)


def _as_a_demand(value: Any, read: Callable[[Any], float | None]) -> float | None:
    """Nobody states a demand to a thousandth: 1.024 is asked about, and never written into a link."""
    if isinstance(value, str) and (figure := figure_of(value)).ambiguous and "." in figure.digits:
        raise ValueError(figure.question())
    demand = read(value)
    return math.ceil(demand * 100) / 100 if demand and figure_of(spell_number(demand)).ambiguous else demand


AS_A_DEMAND = WrapValidator(_as_a_demand)


def choose(value: Any, choices: Iterable[Any]) -> Any:
    for choice in choices:
        if str(choice).casefold() == str(value).strip().casefold():
            return choice
    raise ValueError(f"must be {listed(map(str, choices), 'or')}")


def one_of(*choices: Any, prefix: str = "") -> BeforeValidator:
    return BeforeValidator(lambda value: choose(str(value).strip().lower().removeprefix(prefix), choices))


def _items(value: Any) -> list[str]:
    parts = value if isinstance(value, list | tuple | set | frozenset) else str(value).split(",")
    items = list(dict.fromkeys(text for part in parts if (text := printable(str(part))[:MAX_TEXT])))
    if len(items) > MAX_ITEMS:
        raise ValueError(f"may list at most {MAX_ITEMS} values")
    return items


def some_of(*choices: str) -> BeforeValidator:
    """A comma list of these choices, kept in their order; "all" and "none" also do."""

    def read(value: Any) -> tuple[str, ...]:
        items = [item.casefold() for item in _items(value)]
        if items == ["all"]:
            return choices
        chosen = {choose(item, choices) for item in items if item != NOTHING}
        return tuple(choice for choice in choices if choice in chosen)

    return BeforeValidator(read)


def filter_key(text: object) -> str:
    """How a filter names a value: case does not matter, and a comma would split the list."""
    return " ".join(str(text).casefold().replace(",", " ").split())


def _line(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise ValueError(f"must be at most {MAX_TEXT} characters")
    return printable(text)


Words = Annotated[str, AfterValidator(_line)]
CurveIds = Annotated[tuple[str, ...], BeforeValidator(_items)]
FilterKeys = Annotated[tuple[str, ...], BeforeValidator(lambda value: sorted(map(filter_key, _items(value))))]
