"""The notices that go with cited figures: ours, or the wording from a user's file."""

import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dashboard.results.text import decode, listed, printable

SETTING = "ENDPOINTS_NOTICES"
FORMAT_VERSION = 1
_LARGEST_FILE = 8_000
_HEADING = re.compile(r"^[ \t]*\[([\w -]+)\][ \t\r]*$", re.MULTILINE)
_VERSION = re.compile(r"\A\s*format_version\s*[:=]\s*(\d+)")


class NoticesError(ValueError):
    """A notices file that cannot be used. The message names the file and the cause."""


class Notices(NamedTuple):
    """Each but the trademark notice is printed only where it applies."""

    trademark: str = "MLPerf is a trademark of MLCommons Association, which does not endorse this analysis."
    verified: str = ""
    unverified: str = "MLCommons has not reviewed or verified the results marked unverified."
    mixed: str = (
        "Unlike the reviewed results beside them, their method or workload may depart from the benchmark's rules."
    )
    provisional: str = "Results marked provisional (peer review pending) are preliminary, and review may change them."
    preview: str = "Preview results are preliminary: those systems were not yet available when they were published."
    derived: str = "Derived figures are unverified, and are not MLPerf metrics."


def configured_notices() -> Notices:
    """Those of the file that the setting names, read once; else ours."""
    name = os.environ.get(SETTING)
    return _read_once(Path(name)) if name else Notices()


def read_notices(path: Path) -> Notices:
    """Plain text, each notice under its [name]. Text before any heading is the trademark notice."""
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
        if len(content) > _LARGEST_FILE:
            raise ValueError(f"a notices file may hold at most {_LARGEST_FILE:,} bytes")
        return _parse(decode(content))
    except OSError as error:
        raise NoticesError(f"{path.name}: {error.strerror}") from error
    except ValueError as error:
        raise NoticesError(f"{path.name}: {error}") from error


_read_once = cache(read_notices)


def _parse(text: str) -> Notices:
    if (version := _VERSION.match(text)) and int(version[1]) > FORMAT_VERSION:
        raise ValueError(f"its format version {version[1]} is newer than this release reads ({FORMAT_VERSION})")
    parts = ["trademark", *_HEADING.split(_VERSION.sub("", text))]
    wording: dict[str, str] = {}
    for heading, body in zip(parts[::2], parts[1::2], strict=True):
        name = heading.strip().casefold()
        if name not in Notices._fields:
            raise ValueError(f"[{heading}] is not a notice; they are {listed(Notices._fields)}")
        if line := printable(body):
            wording[name] = f"{wording.get(name, '')} {line}".strip()
    if not wording:
        raise ValueError("it holds no notice")
    return Notices(**wording)
