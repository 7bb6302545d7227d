"""The hours of the day in which an application runs."""

import re
import unicodedata
from typing import NamedTuple

from dashboard.analysis.query.prices import is_blank, quoted

_TIME = r"(\d{1,2})(?:[:.h]?(\d\d)(?::00)?)?\s*(am|pm|h)?"
_SPAN = re.compile(rf"{_TIME}\s*(?:[-–—−~〜]|to|until)\s*{_TIME}")
_ALL_DAY = re.compile(r"all( day)?|always|24 ?(h|hours|[/x×]7)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+[/.]\d+[/.]\d+.*|\d{5}(\.0+)?|\d+[-./ ]+[^\W\d]{3,}\.?|[^\W\d]{3,}[-./ ]+\d+")


class Hours(NamedTuple):
    start: int = 0
    length: int = 24

    @property
    def covered(self) -> list[int]:
        return [(self.start + hour) % 24 for hour in range(self.length)]

    @property
    def seconds(self) -> int:
        return self.length * 3600

    @property
    def end(self) -> int:
        return (self.start + self.length - 1) % 24 + 1

    def __str__(self) -> str:
        return f"{self.start:02}-{self.end:02}"

    @property
    def clock(self) -> str:
        """A spelling that no spreadsheet takes for a date."""
        return f"{self.start:02}:00-{self.end:02}:00"


ALL_DAY = Hours()


def doubt_about(written: str) -> str | None:
    """For hours that can be read: 8-6 runs through the night, but more likely ends at 6pm."""
    span = _SPAN.fullmatch(_plain(written))
    if (
        not span
        or {span[3], span[6]} & {"am", "pm"}
        or span[4].startswith("0")
        or not int(span[4]) < int(span[1]) <= 12
    ):
        return None
    meant = f"{int(span[1]):02}:00-{int(span[4]) + 12}:00"
    return f"{quoted(written)} is read as {read_hours(written).length} hours, through the night. Is {meant} meant?"


def _plain(written: object) -> str:
    return unicodedata.normalize("NFKC", str(written)).strip().lstrip("'").casefold()


def read_hours(written: object) -> Hours:
    """Raises ValueError."""
    text = _plain(written)
    if is_blank(written) or _ALL_DAY.fullmatch(text):
        return ALL_DAY
    if not (span := _SPAN.fullmatch(text)):
        # 08-12 becomes August or December by the computer's region, so the hours cannot be won back.
        cause = "is a date, which a spreadsheet makes of 08-20" if _DATE.fullmatch(text) else "is no span of hours"
        raise ValueError(f"{quoted(written)} {cause}; write it as 08:00-20:00")
    ends = []
    for hour, minutes, half in (span.groups()[:3], span.groups()[3:]):
        if int(minutes or 0) or int(hour) > (12 if half in ("am", "pm") else 24):
            raise ValueError(f"{quoted(written)} must be whole hours of the day, such as 08:00-20:00")
        ends.append(int(hour) % 12 + 12 * (half == "pm") if half in ("am", "pm") else int(hour))
    if span[6] in ("am", "pm") and not span[3]:
        raise ValueError(f"{quoted(written)} needs am or pm at both ends")
    length = (ends[1] - ends[0]) % 24
    return Hours(ends[0] % 24, length) if length else ALL_DAY
