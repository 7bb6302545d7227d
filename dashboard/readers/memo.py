"""Results kept while files are read, and no longer: they hold pieces of the user's files."""

import functools
from collections.abc import Callable
from typing import TypeVar

Argument = TypeVar("Argument")
Returned = TypeVar("Returned")
_clearers: list[Callable[[], None]] = []


def remembered(function: Callable[[Argument], Returned]) -> Callable[[Argument], Returned]:
    cached = functools.lru_cache(maxsize=512)(function)
    _clearers.append(cached.cache_clear)
    return cached


def forget() -> None:
    for clear in _clearers:
        clear()
