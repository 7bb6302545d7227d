"""Text from files and users, made safe to show and to save."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

MAX_TEXT = 200
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A table has few words to go by, so each further candidate costs right guesses.
_WINDOWS = ("cp874", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5")
_CENTRAL_EUROPEAN = "cp1250"  # has Ł and Ą where Windows-1252 has £ and ¥, so it is no candidate for prices
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_UNDISCLOSED = {"", "-", "n/a", "na", "none", "null", "unknown", "unspecified", "not applicable", "tbd"}
_TURKISH_I = str.maketrans("İı", "ii")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def printable(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def stated(value: object) -> str | None:
    """A field as one printable line, or None where it says nothing ("N/A", "unspecified")."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    text = printable(str(value))[:MAX_TEXT]
    return None if text.casefold() in _UNDISCLOSED else text


def web_link(url: str | None) -> str | None:
    return url if url and re.match(r"https?://[^\s/]", url, re.IGNORECASE) else None


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", text.casefold()).strip("-")


def name_key(name: str) -> str:
    """Alike for one name however it was typed: "ALDER, Inc." is "Alder Inc"."""
    return re.sub(r"[\s.,]", "", unicodedata.normalize("NFKC", name).translate(_TURKISH_I).casefold())


def plural(noun: str, count: float) -> str:
    return noun if count == 1 else f"{noun}s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {plural(noun, count)}"


def at_least(figure: str, bounded: bool) -> str:
    return f"at least {figure}" if bounded else figure


def at_most(figure: str, bounded: bool) -> str:
    return f"at most {figure}" if bounded else figure


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def to_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def to_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    safe = ([to_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows))
    csv.writer(out, lineterminator="\n").writerows(safe)
    return out.getvalue()


def likely_encoding(data: bytes, *, priced: bool = False) -> str:
    """Detection takes time: what is known to be UTF-8 does not come here."""
    import chardet  # not needed to start

    candidates = (*UNICODE, *_WINDOWS) if priced else (*UNICODE, *_WINDOWS, _CENTRAL_EUROPEAN)
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=candidates, prefer_superset=True, compat_names=False
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """Text however an editor saved it."""
    return data.decode(likely_encoding(data), "replace")
