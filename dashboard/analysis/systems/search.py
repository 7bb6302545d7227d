"""Finds a machine by the words of a vendor's quote, however they are spaced or punctuated."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dashboard.analysis.labels import hardware
from dashboard.results.models import model_name
from dashboard.results.point import Point


class Matches(NamedTuple):
    places: list[int]
    in_full: bool  # otherwise none has every word, and these have the most


def search(text: str, systems: Sequence[Sequence[Point]]) -> Matches:
    """Each system is given as its curves' first points."""
    wanted = text.casefold()
    by_id = [place for place, heads in enumerate(systems) if wanted in _ids(heads)]
    if by_id:
        return Matches(by_id, True)
    words = [spelled for word in re.split(r"[\s,;/]+", text) if (spelled := _spelled(word)).strip()]
    counts = [_words_in(heads, words) for heads in systems] if words else []
    most = max(counts, default=0)
    return Matches([place for place, count in enumerate(counts) if count == most > 0], 0 < most == len(words))


def _ids(heads: Sequence[Point]) -> list[str]:
    return [name.casefold() for head in heads for name in (head.result_id, head.curve_id) if name]


def _words_in(heads: Sequence[Point], words: Sequence[str]) -> int:
    """A word matches from its start, so B300 is no GB300. A bare number is a whole one, and no part of an ID."""
    head = heads[0]
    machine = _spelled(head.organization, head.system, head.accelerator, hardware(head))
    machine += _spelled(head.cpu) if head.accelerators == 0 else ""
    everything = machine + "".join(_spelled(one.result_id, model_name(one.model)) for one in heads)
    return sum(word in machine if word.strip().isdecimal() else word.rstrip() in everything for word in words)


@lru_cache(maxsize=32_768)
def _spelled(*texts: str | None) -> str:
    """ "8xH200-SXM" and "8× H200 SXM" are both " 8 x h 200 sxm "."""
    parts = (re.findall(r"\d+|(?<=\d)x|[^\W\d_]+", text.casefold().replace("×", "x")) for text in texts if text)
    return "".join(f" {' '.join(part)} " for part in parts)
