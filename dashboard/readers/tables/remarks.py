"""What a table says of a row outside its figures: that it is only a target, that it failed, or when it ran."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dashboard.readers.memo import remembered
from dashboard.readers.tables.dates import iso_dates
from dashboard.readers.tables.figures import read_figure
from dashboard.readers.tables.headers import words

Others = Mapping[str, str]  # the cells of a row's columns that we do not know, by header
_FORECAST = r"projected|projections?|forecasts?|predicted|predictions?|extrapolated"
# "Target met" and "Simulated users" speak of real runs.
_UNMEASURED = re.compile(
    rf"(?:(?:our|performance) )?(?:targets?|goals?|estimates?|estimated|simulated|modell?ed|{_FORECAST})"
    r"(?: (?:results|figures|performance|values?))?"
    rf"|(?:{_FORECAST}) (?:for|on|with|from) .*|.*\bnot (?:yet )?measured"
)
_OF_THE_ROW = re.compile(  # unlike "Power basis", whose "Estimated" speaks of one figure
    r"(?:(?:row|run|data|result|value) )?(?:type|kind|source|basis|status|category|series|scenario|label|data|run"
    r"|notes?|comments?|remarks?|\d*)"
)
_OUTCOME = re.compile(r"(?:run |test )?(?:status|state|outcome|result)")
_FAILED = re.compile(r"fail\w*|error\w*|oom|out of memory|time ?outs?|timed out|aborted|crashed|invalid|incomplete")
_SHARE_OR_COUNT = r"(?: (?:rate|ratio|count|requests|pct|percent|%))*"
_FAILURES = re.compile(
    rf"(?:(?:request|http|num|%) )?(?:err|errors?|errored|fail(?:ed|ures?)?|timeouts?){_SHARE_OR_COUNT}"
)
_SUCCESSES = re.compile(r"success(?: (?:rate|ratio|pct|percent|%))+|% success")
_DATE = re.compile(r"(?:(?:run|test) )?date|tested(?: on)?")


@remembered
def _plain(text: str) -> str:
    return " ".join(words(text[:120]))


def called_unmeasured(titles: Iterable[str], others: Others) -> str | None:
    """The first title or cell that says that a row's figures are a target or a forecast."""
    cells = (cell for header, cell in others.items() if _OF_THE_ROW.fullmatch(_plain(header)))
    return next((text[:60] for text in (*titles, *cells) if _UNMEASURED.fullmatch(_plain(text))), None)


def failures(others: Others) -> Iterator[tuple[str, str]]:
    """Each header whose cell says that requests failed, with a caveat."""
    for header, cell in others.items():
        if cell and _tells_of_failure(_plain(header), cell):
            yield header, f"its “{header[:40]}” is {cell[:20]}"


def _tells_of_failure(header: str, cell: str) -> bool:
    if _OUTCOME.fullmatch(header):
        return bool(_FAILED.match(_plain(cell)))
    if _FAILURES.fullmatch(header):
        return any(read_figure(cell).values.values())
    if _SUCCESSES.fullmatch(header) and (readings := read_figure(cell).values.values()):
        return all(share not in ((100,) if "%" in cell else (1, 100)) for share in readings)
    return False


def dates_of(rows: Sequence[Others]) -> list[str] | None:
    """Each row's day, if a column gives them all."""
    header = next((header for row in rows[:1] for header in row if _DATE.fullmatch(_plain(header))), "")
    cells = [row.get(header, "").casefold() for row in rows]
    days = iso_dates(set(cells)) if header else {}
    return [days[cell] for cell in cells] if days.keys() >= set(cells) else None
