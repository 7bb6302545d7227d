"""Tables that are not in Unicode: read in the encoding that the user states, or else in a guessed one that is told."""

import codecs
import contextlib
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.tables.grids import WORKBOOK_STARTS
from dashboard.results.text import UNICODE, likely_encoding, name_key, printable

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
_CELLS_COMPARED, _CELLS_SOUGHT, _CELLS_SHOWN = 500, 30, 3
_BYTES_COMPARED = 300_000
_LONGEST_NAME, _SHORTEST_NAME = 80, 3
_EXCERPT = re.compile(r"\S{0,12}(?: \S{0,8})?[^\0-\x7f].{0,20}")
_NO_LETTER = re.compile("[\x80-\x9f\ue000-\uf8ff\ufffd]")
# Japanese and Korean code pages save their currency's sign as a backslash.
_SIGN = r"(?<![^,;\t\"(\n])\\(?=\d|\))"
_SIGNS = {"cp932": "¥", "shift_jis": "¥", "euc_jp": "¥", "cp949": "₩", "euc_kr": "₩"}
_DOUBTFUL = re.compile(rb"[\x80-\xff]|" + _SIGN.encode())
_ASCII = bytes(range(128))


def _euro_sign(error: UnicodeError) -> tuple[str, int]:
    """Chinese Windows writes it as a byte that Python's codecs lack."""
    if isinstance(error, UnicodeDecodeError) and error.encoding[:2] == "gb" and error.object[error.start] == 0x80:
        return "€", error.start + 1
    raise error


codecs.register_error("windows", _euro_sign)


def _text(content: bytes, encoding: str) -> str:
    """Raises UnicodeError."""
    text = content.decode(encoding, "windows")
    return re.sub(_SIGN, sign, text) if (sign := _SIGNS.get(codecs.lookup(encoding).name)) else text


def _text_at_best(content: bytes, encoding: str) -> str:
    try:
        return _text(content, encoding)
    except UnicodeError:
        return content.decode(encoding, "replace")


@dataclass(frozen=True)
class LegacyFile:
    name: str
    content: bytes
    guess: str
    stated: str | None = None

    @property
    def encoding(self) -> str:
        return self.stated or self.guess

    def in_utf8(self) -> bytes:
        """Raises Unreadable if the stated encoding cannot be the file's."""
        try:
            text = _text(self.content, self.stated) if self.stated else _text_at_best(self.content, self.guess)
        except UnicodeError as error:
            line = len(self.content[: getattr(error, "start", 0) + 1].splitlines())
            raise Unreadable(f"is not in the encoding {self.stated}: line {line} cannot be read in it") from error
        return text.removeprefix("\ufeff").encode("utf-8-sig", "replace")

    def readings(self) -> dict[str, str]:
        """By encoding, its own first, the same few cells as that reads them. Encodings that agree are given once."""
        return {encoding: " · ".join(map(_excerpt, texts[:_CELLS_SHOWN])) for encoding, texts in self._ways.items()}

    def corrections(self) -> list[tuple[str, str]]:
        """Its names as they were guessed and as they are stated, where those differ."""
        pairs = zip(self._read_as(self.guess), self._read_as(self.encoding), strict=True)
        return [(printable(old), printable(new)) for old, new in pairs if old != new and len(new) <= _LONGEST_NAME]

    def fitting(self, names: str) -> "LegacyFile":
        """With the guess that finds most of its cells among `names`, which are as `name_key` gives them."""

        def found(encoding: str) -> int:
            keys = map(name_key, self._ways[encoding][:_CELLS_SOUGHT])
            return sum(len(key) >= _SHORTEST_NAME and key in names for key in keys)

        return replace(self, guess=max(self._ways, key=found))

    def __str__(self) -> str:
        read = f'{self.guess} ({CODE_PAGES[self.guess]}), which gives "{self.readings()[self.guess]}"'
        return printable(f"{self.name}: is not UTF-8, so it was read as {read}.")

    @cached_property
    def _cells(self) -> list[bytes]:
        """Those with most of the doubtful bytes first, since they show best which encoding is right."""
        first = _DOUBTFUL.search(self.content)
        part = self.content[max(0, first.start() - 1000) if first else 0 :][:_BYTES_COMPARED]
        # No code page has these bytes within a character.
        separator = max(b"\t", b";", b",", key=part.count)
        cells = dict.fromkeys(re.split(rb'["\r\n%s]' % separator, part))
        doubtful = [cell[:1000] for cell in cells if _DOUBTFUL.search(cell)][:_CELLS_COMPARED]
        return sorted(doubtful, key=lambda cell: -len(set(cell.translate(None, _ASCII))))

    @cached_property
    def _ways(self) -> dict[str, tuple[str, ...]]:
        found: dict[tuple[str, ...], str] = {}
        for encoding in (self.encoding, *CODE_PAGES):
            texts = self._read_as(encoding)
            if not (found and any(_NO_LETTER.search(text[:200]) for text in texts)):
                found.setdefault(texts, encoding)
        return {encoding: texts for texts, encoding in found.items()}

    def _read_as(self, encoding: str) -> tuple[str, ...]:
        return tuple(_text_at_best(cell, encoding) for cell in self._cells)


@dataclass
class Encodings:
    """Goes along with the reading of some files."""

    stated: dict[str, str] = field(default_factory=dict)  # by the name of a file, folder or archive
    known_names: str = ""  # the user's, as `name_key` gives them, which a later file is likely to repeat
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
        is_plain = content.isascii() and not (priced and b"\\" in content and _DOUBTFUL.search(content))
        if is_plain or content.startswith(WORKBOOK_STARTS) or len(content) > quotas.MAX_TABLE_BYTES:
            return content
        guess, (stated, is_named) = likely_encoding(content, priced=priced), self._stated_for(name)
        if guess in UNICODE and not is_named:
            return content
        file = LegacyFile(name, content, guess)
        if self.known_names and len(self.files) < quotas.MAX_WORKBOOKS:
            file = file.fitting(self.known_names)
        self.files[name] = replace(file, stated=stated)
        return self.files[name].in_utf8()

    def forget(self, name: str) -> None:
        """For a file that turned out to be no table of the kind."""
        self.files.pop(name, None)

    def take_guesses(self) -> list[LegacyFile]:
        """Those that have not been told yet."""
        guesses, self.files = [one for one in self.files.values() if not one.stated], {}
        return guesses

    def log_guesses(self, remedy: str) -> None:
        for file in self.take_guesses():
            logging.getLogger("dashboard").warning("%s If that is wrong, %s.", file, remedy)

    def _stated_for(self, name: str) -> tuple[str | None, bool]:
        """And whether for this very file, not for one of its folders. Those above need not be named."""
        parts = PurePath(name).parts
        named = {PurePath(file).parts: encoding for file, encoding in self.stated.items()}
        spans = ((parts[start:end], end) for end in range(len(parts), 0, -1) for start in range(end))
        return next(((named[span], end == len(parts)) for span, end in spans if span in named), (named.get(()), False))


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
