"""What a table says of a row outside its figures: that it is only a target, that it failed, or when it ran."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dashboard.readers.measured import shortfall
from dashboard.readers.memo import remembered
from dashboard.readers.tables.dates import iso_dates
from dashboard.readers.tables.figures import read_figure
from dashboard.readers.tables.grids import GridCell
from dashboard.readers.tables.headers import words

Others = Mapping[str, str]  # the cells of a row's columns that we do not know, by header
_FORECAST = r"projected|projections?|forecasts?|predicted|predictions?|extrapolated"
# "Target met" and "Simulated users" speak of real runs.
_UNMEASURED = re.compile(
    rf"(?:(?:our|performance) )?(?:targets?|goals?|estimates?|estimated|simulated|modell?ed|{_FORECAST})"
    r"(?: (?:results|figures|performance|values?))?"
    rf"|(?:{_FORECAST}) (?:for|on|with|from) .*"
)
_NOT_RUN = re.compile(
    rf"(?:{_FORECAST}|estimated?|interpolated)(?: (?:from|by|using|based on|between) .*)?"
    r"|.*\bnot (?:yet )?measured|not (?:yet )?(?:run|tested)"
)
_WHEN_OR_WHERE = re.compile(r"\S*\d\S* ?")  # a year, a quarter or a chip
_FORECAST_OF = re.compile(rf"{_FORECAST}|targets|estimates?|estimated")  # "Target 500 ms" may head real runs
_SENT = re.compile(r"(?:num|total) (?:prompts|requests)|requests sent")
_OF_ONE_FIGURE = re.compile(r"\b(?:power|energy|ttft|tpot|itl|latency|accuracy|cost|price|p\d\d)\b")
_CLAUSE_END = re.compile(r"[,;.()–—]| - ")
_OF_THE_ROW = re.compile(  # unlike "Power basis", whose "Estimated" speaks of one figure
    r"(?:(?:row|run|data|result|value) )?(?:type|kind|source|basis|status|category|series|scenario|label|data|run"
    r"|(?:foot)?notes?|comments?|remarks?|\d*)"
)
_REMARK = re.compile(r"(?:foot)?notes?|comments?|remarks?|observations?|bottleneck|regime|verdict")
_OUTCOME = re.compile(r"(?:run |test )?(?:status|state|outcome|result)")
_FAILED = re.compile(r"fail\w*|error\w*|oom|out of memory|time ?outs?|timed out|aborted|crashed|invalid|incomplete")
_NO_FAILURE = re.compile(r"\b(?:no|not|none|never|zero|without|avoid\w*|prevent\w*)\b|(?<![\d.,])0(?![\d.,]*[1-9])")
_REQUESTS_FAILED = re.compile(
    r"(?:\d ?%?|\b(?:requests?|reqs?|some|many|few|several)) (?:\w+ ){0,2}"
    r"(?:fail(?:ed|ures?)|errors?|time ?outs|timed out)\b"
    r"|^(?:server |run )?(?:failed|errors|timeouts|timed out|oom|out of memory|crashed|aborted|invalid)"
    r"(?:(?: at| after|:) .*|\W*)$|\bcrashed\b|^(?:discard|ignore)\b"
)
_SHARE_OR_COUNT = r"(?: (?:rate|ratio|count|requests|pct|percent|%))*"
_FAILURES = re.compile(
    rf"(?:(?:request|http|num|%) )?(?:err|errors?|errored|fail(?:ed|ures?)?|timeouts?){_SHARE_OR_COUNT}"
)
_SUCCESSES = re.compile(r"success(?: (?:rate|ratio|pct|percent|%))+|% success")
_MARK = r"([*†‡]{1,3}|[¹²³⁴⁵⁶⁷⁸⁹])"
_MARKED, _FOOTNOTE = re.compile(rf"\d(?: ?m?s)? ?{_MARK}$"), re.compile(rf"\(?{_MARK}\)?[ :=]*(.+)")
_DATE = re.compile(r"(?:(?:run|test) )?date|tested(?: on)?")


@remembered
def _plain(text: str) -> str:
    return " ".join(words(text[:120]))


def is_remark(header: str) -> bool:
    return bool(_REMARK.fullmatch(_plain(header)))


def called_unmeasured(titles: Iterable[str], others: Others) -> str | None:
    """The first title or cell that says that a row's figures are a target or a forecast."""
    cells = (cell for header, cell in others.items() if _OF_THE_ROW.fullmatch(_plain(header)))
    return next((text[:60] for text in (*titles, *cells) if _says_unmeasured(text[:120])), None)


@remembered
def _says_unmeasured(text: str) -> bool:
    clauses = () if _OF_ONE_FIGURE.search(_plain(text)) else map(_plain, _CLAUSE_END.split(text))
    return bool(_UNMEASURED.fullmatch(_plain(text)) or _FORECAST_OF.fullmatch(_undated(text))) or any(
        map(_NOT_RUN.fullmatch, clauses)
    )


def _undated(text: str) -> str:
    return _WHEN_OR_WHERE.sub("", _plain(text)).strip()


def unanswered(completed: int | None, failed: int | None, others: Others) -> Iterator[tuple[str, str]]:
    """The header that counts the requests sent, with a caveat, if some neither completed nor failed."""
    for header, cell in others.items() if completed else ():
        if _SENT.fullmatch(_plain(header)) and cell.isdecimal() and (doubt := shortfall(int(cell), failed, completed)):
            yield header, doubt


def failures(others: Others) -> Iterator[tuple[str, str]]:
    """Each header whose cell says that requests failed, with a caveat."""
    for header, cell in others.items():
        if cell and _tells_of_failure(_plain(header), cell):
            yield header, f"its “{header[:40]}” is {f'“{cell[:60]}”' if is_remark(header) else cell[:20]}"


def _tells_of_failure(header: str, cell: str) -> bool:
    if _OUTCOME.fullmatch(header):
        return bool(_FAILED.match(_plain(cell)))
    if _REMARK.fullmatch(header):
        clauses = (one for one in re.split(r"[;,] ", cell[:200].casefold()) if not _NO_FAILURE.search(one))
        return any(map(_REQUESTS_FAILED.search, clauses))
    if _FAILURES.fullmatch(header):
        return any(read_figure(cell).values.values())
    if _SUCCESSES.fullmatch(header) and (readings := read_figure(cell).values.values()):
        return all(share not in ((100,) if "%" in cell else (1, 100)) for share in readings)
    return False


def footnote(cells: Iterable[GridCell], asides: Iterable[str]) -> dict[str, str]:
    """The line of text that a mark on one of a row's figures points to, as one more of its cells."""
    marks = {found[1] for cell in cells if isinstance(cell, str) and (found := _MARKED.search(cell[-40:]))}
    notes = (found[2] for text in asides if marks and (found := _FOOTNOTE.match(text)) and found[1] in marks)
    return {"footnote": text} if (text := "; ".join(notes)) else {}


def date_header(row: Others) -> str:
    return next((header for header in row if _DATE.fullmatch(_plain(header))), "")


def dates_of(rows: Sequence[Others]) -> list[str] | None:
    """Each row's day, if a column gives them all."""
    header = date_header(rows[0])
    cells = [row.get(header, "").casefold() for row in rows]
    days = iso_dates(set(cells)) if header else {}
    return [days[cell] for cell in cells] if days.keys() >= set(cells) else None
