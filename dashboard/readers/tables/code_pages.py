"""Tables that are not in Unicode: read in the encoding that the user states, or else in a guessed one that is told."""

import contextlib
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.tables.grids import WORKBOOK_STARTS
from dashboard.results.text import UNICODE, likely_encoding, printable

# What spreadsheets and editors save, the commonest first.
CODE_PAGES = {
    "cp1252": "Western, Windows",
    "mac-roman": "Western, Mac",
    "cp850": "Western, DOS",
    "cp437": "US, DOS",
    "iso8859-15": "Western, ISO",
    "cp1250": "Central European, Windows",
    "mac-latin2": "Central European, Mac",
    "cp852": "Central European, DOS",
    "iso8859-2": "Central European, ISO",
    "cp1257": "Baltic, Windows",
    "cp775": "Baltic, DOS",
    "cp1254": "Turkish, Windows",
    "cp857": "Turkish, DOS",
    "cp1258": "Vietnamese, Windows",
    "cp1251": "Cyrillic, Windows",
    "mac-cyrillic": "Cyrillic, Mac",
    "cp866": "Cyrillic, DOS",
    "koi8-r": "Russian, KOI8",
    "koi8-u": "Ukrainian, KOI8",
    "cp1253": "Greek, Windows",
    "cp737": "Greek, DOS",
    "iso8859-7": "Greek, ISO",
    "cp1255": "Hebrew, Windows",
    "cp1256": "Arabic, Windows",
    "cp874": "Thai, Windows",
    "cp932": "Japanese, Shift JIS",
    "euc-jp": "Japanese, EUC",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese, Big5",
    "cp950": "Traditional Chinese, Windows",
}
_EVERY_FILE = ""
_CELLS_COMPARED, _CELLS_SHOWN = 500, 3
_BETWEEN_CELLS = re.compile(rb'[,;\t"\r\n]')  # no code page has these bytes within a character
_EXCERPT = re.compile(r"\S{0,12}(?: \S{0,8})?[^\0-\x7f].{0,20}")
_NO_LETTER = re.compile("[\x80-\x9f\ue000-\uf8ff\ufffd]")
_ASCII = bytes(range(128))


class LegacyFile(NamedTuple):
    name: str
    content: bytes
    encoding: str
    is_guessed: bool

    def readings(self) -> dict[str, str]:
        """By encoding, its own first, the same few cells as that reads them. Encodings that agree are given once."""
        cells = [one for one in dict.fromkeys(_BETWEEN_CELLS.split(self.content)) if not one.isascii()]
        # The cells with most of the doubtful bytes show best which encoding is right.
        cells = sorted(cells[:_CELLS_COMPARED], key=lambda cell: -len(set(cell.translate(None, _ASCII))))
        found: dict[tuple[str, ...], str] = {}
        for encoding in (self.encoding, *CODE_PAGES):
            texts = tuple(cell[:1000].decode(encoding, "replace") for cell in cells)
            if not (found and any(_NO_LETTER.search(text[:200]) for text in texts)):
                found.setdefault(texts, encoding)
        return {encoding: " · ".join(map(_excerpt, texts[:_CELLS_SHOWN])) for texts, encoding in found.items()}

    def __str__(self) -> str:
        read = f'{self.encoding} ({CODE_PAGES[self.encoding]}), which gives "{self.readings()[self.encoding]}"'
        return printable(f"{self.name}: is not UTF-8, so it was read as {read}.")


@dataclass
class Encodings:
    """Goes along with the reading of some files."""

    stated: dict[str, str] = field(default_factory=dict)  # by file name
    files: dict[str, LegacyFile] = field(default_factory=dict)

    @classmethod
    def parse(cls, texts: Iterable[str]) -> "Encodings":
        """Each is NAME, for every file that is not in Unicode, or FILE=NAME. Raises ValueError with the cause."""
        stated = {}
        for file, _, name in (text.rpartition("=") for text in texts):
            try:
                "a".encode(name)
            except (LookupError, ValueError) as error:
                raise ValueError(f'"{name}" is no encoding, such as {", ".join(CODE_PAGES)}') from error
            stated[file] = name
        return cls(stated)

    def in_unicode(self, content: bytes, name: str, *, priced: bool = False) -> bytes:
        """Raises Unreadable if the stated encoding cannot be the file's."""
        if content.isascii() or content.startswith(WORKBOOK_STARTS) or len(content) > quotas.MAX_TABLE_BYTES:
            return content
        if not (stated := self._stated_for(name)):
            if (guess := likely_encoding(content, priced=priced)) in UNICODE:
                return content
            if not (stated := self.stated.get(_EVERY_FILE)):
                self.files[name] = LegacyFile(name, content, guess, is_guessed=True)
                return content.decode(guess, "replace").encode("utf-8-sig")
        self.files[name] = LegacyFile(name, content, stated, is_guessed=False)
        try:
            return content.decode(stated).removeprefix("\ufeff").encode("utf-8-sig")
        except UnicodeError as error:
            line = len(content[: getattr(error, "start", 0) + 1].splitlines())
            raise Unreadable(f"is not in the encoding {stated}: line {line} cannot be read in it") from error

    def forget(self, name: str) -> None:
        """For a file that turned out to be no table of the kind."""
        self.files.pop(name, None)

    def take_guesses(self) -> list[LegacyFile]:
        """Those that have not been told yet."""
        guesses, self.files = [one for one in self.files.values() if one.is_guessed], {}
        return guesses

    def log_guesses(self, remedy: str) -> None:
        for file in self.take_guesses():
            logging.getLogger("dashboard").warning("%s If that is wrong, %s.", file, remedy)

    def _stated_for(self, name: str) -> str | None:
        """A file may be named without its folders."""
        parts = PurePath(name).parts
        named = {PurePath(file).parts: encoding for file, encoding in self.stated.items()}
        return next((named[parts[start:]] for start in range(len(parts)) if parts[start:] in named), None)


def _excerpt(cell: str) -> str:
    found = _EXCERPT.search(cell) if len(cell) > 40 else None
    return printable(found[0] if found else cell[:40])


@contextlib.contextmanager
def keyword_encodings(keyword: str | Iterable[str] | None) -> Iterator[Encodings]:
    """From a Python function's `encoding`. Guesses are logged, since a warning may be set to raise."""
    try:
        encodings = Encodings.parse([keyword] if isinstance(keyword, str) else keyword or ())
    except ValueError as error:
        raise ValueError(f"encoding: {error}") from error
    try:
        yield encodings
    finally:
        encodings.log_guesses("pass encoding=NAME")
