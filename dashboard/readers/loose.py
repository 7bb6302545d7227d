"""Files outside a submission tree, recognised by their content."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from dashboard.readers import quotas
from dashboard.readers.archives import GZIP, Allowance, gunzip
from dashboard.readers.documents import Records, Unreadable, mappings, parse_json, read_bytes
from dashboard.readers.formats import Content, json_formats, log_formats, other_formats
from dashboard.readers.mlperf.layouts import RunFiles
from dashboard.readers.tables import curve_columns, curve_table
from dashboard.readers.tables.choices import Dialogue, UnclearTable
from dashboard.readers.tables.grids import WORKBOOK_STARTS
from dashboard.readers.tables.reader import NoHeader
from dashboard.readers.testers import details, unusable
from dashboard.readers.testers.run import Found, RunReader
from dashboard.results.point import Point, Problem
from dashboard.results.text import counted, decode, listed

_JSON_START = re.compile(r'(\s*+(```|//|#).*+)*+\s*(\{\s*("|\}|//|$)|\[\s*([\[\]{]|$))')
_DRAWN_IN_UTF8 = re.compile(b"\xe2[\x94-\x96]")
_INFERENCE = "is from MLPerf Inference, which measures one load and no curve; only MLPerf Endpoints results are read"
_LOOKALIKES = {
    r"MLPerf Results Summary|:::MLLOG|tokens_per_s\W+samples_per_s": _INFERENCE,
    r"Target Interactivity \(tok": "is from InferenceX's calculator, which interpolates; use its API's JSON",
    r"Serving Benchmark Result": "holds a load tester's printed result that is cut short; give all its lines",
    r"\A(%PDF|\W?PNG|Rar!|7z)": "is not a table, JSON, zip or tar file",
    r"\A\s*<": "is a web page or XML; save the table as .xlsx or .csv",
}


class Unrecognised(Unreadable):
    """Not results at all. Worth saying only if the user named the file, or nothing else was found."""


@dataclass
class LooseFiles:
    """Gathers what the files hold. Load testers' runs and renamed summaries make curves only once all are in."""

    problems: list[Problem]
    allowance: Allowance
    dialogue: Dialogue = field(default_factory=Dialogue)
    name_of: Callable[[str], str] = str  # a path as the user knows it
    curves: list[tuple[str, list[Point]]] = field(default_factory=list)
    runs: list[Found] = field(default_factory=list)
    summaries: list[RunFiles] = field(default_factory=list)
    workbooks: int = 0
    unusable_runs: int = 0

    @property
    def found(self) -> int:
        return len(self.curves) + len(self.runs) + len(self.summaries) + self.unusable_runs

    def question(self, path: str) -> UnclearTable | None:
        return next((one for one in self.dialogue.questions if one.path == path), None)

    def read(self, path: str, printed_only: bool = False) -> None:
        """Raises Unreadable, or Unrecognised, if the whole file is of no use."""
        content = read_bytes(path)
        if content.startswith(GZIP):
            content = gunzip(content, self.allowance)
        start = "" if content.startswith(WORKBOOK_STARTS) else decode(content[:8192])
        is_json = _JSON_START.match(start.removeprefix("ï»¿"))
        text = decode(content).encode() if start and content[:64].count(0) > 8 else content  # UTF-16, as by PowerShell
        if log := next((row for row in log_formats() if start and row.detect(text)), None):
            # One character cut short does not put a log in a code page, if it draws bars or rules in UTF-8.
            if not _DRAWN_IN_UTF8.search(text):
                text = self.dialogue.encodings.in_unicode(text, self.name_of(path))
            contents = list(log.read(text, path, self.problems))
        elif printed_only:
            raise Unrecognised(unusable.explanation(start) or "holds no load tester's printed result")
        else:
            try:
                contents = list(self._read_json(path, content) if is_json else self._read_other(path, content, start))
            except Unreadable as error:
                if known := unusable.explanation(start):
                    raise Unrecognised(known) from error
                raise
        self.curves += [(path, one) for one in contents if isinstance(one, list)]
        self.summaries += [one for one in contents if isinstance(one, RunFiles)]
        readers = [one for one in contents if callable(one)]
        self._read_runs(path, readers)

    def _read_other(self, path: str, content: bytes, start: str) -> Iterable[Content]:
        for pattern, explanation in _LOOKALIKES.items():
            if re.search(pattern, start):
                raise Unrecognised(explanation)
        self.workbooks += not start
        if not start and self.workbooks > quotas.MAX_WORKBOOKS:
            raise Unreadable(f"is not read: {quotas.MAX_WORKBOOKS} workbooks at a time is the limit")
        try:
            read = next(row for row in other_formats() if row.detect(start)).read
            if read is curve_table.read_file:  # the one format about which the user may be asked
                table = self.dialogue.encodings.in_unicode(content, self.name_of(path))
                return curve_table.read_file(table, path, self.problems, self.dialogue)
            return read(content, path, self.problems)
        except NoHeader as error:
            hint = "a table needs system, model, concurrency, system_tps, interactivity and ttft_p95_ms"
            if len(set(error.found) & {"concurrency", *curve_columns.FIGURES}) > 1:
                raise Unreadable(f"{error}; {hint}") from error
            unknown = "has headers that we do not know"
            if not self.question(path):
                unknown = "is not in a format that we read"
                self.dialogue.encodings.forget(self.name_of(path))
            raise Unrecognised(f"{error if error.found else unknown}; {hint}") from error

    def _read_json(self, path: str, content: bytes) -> Iterable[Content]:
        records = self._records(path, details.abridged(content))
        if len(records) > quotas.MAX_ROWS:
            raise Unreadable(f"has more than {quotas.MAX_ROWS:,} rows, the limit")
        rows = [row for row in json_formats() if len(records) == 1 or not row.alone]
        detected = [(row, one) for one in records if (row := next((r for r in rows if r.detect(one[1])), None))]
        if len(records) == 1 and records[0][1].keys() == {"points", "problems"}:
            raise Unrecognised("is this dashboard's JSON output; to read points back, save them with --format csv")
        if not detected:
            raise Unrecognised(f"is not a result of {listed((row.name for row in json_formats()), 'or')}")
        # One file of JSON Lines may hold the runs of several tools.
        for row, group in groupby(detected, key=lambda pair: pair[0]):
            yield from row.read([record for _, record in group], path, self.problems)

    def _read_runs(self, path: str, readers: list[RunReader]) -> None:
        refused: dict[str, list[int]] = {}
        for number, reader in enumerate(readers, 1):
            try:
                run = reader()
            except Unreadable as error:
                refused.setdefault(str(error), []).append(number)
                self.unusable_runs += 1
                continue
            if run.columns["caveat"]:
                self.problems.append(Problem(path, (f"run {number}: " if readers[1:] else "") + run.columns["caveat"]))
            self.runs.append(Found(Path(path), run))
        for cause, (first, *others) in refused.items():
            likewise = f" (likewise {counted(len(others), 'later run')})" if others else ""
            place = f"run {first}{likewise}: " if readers[1:] else ""
            self.problems.append(Problem(path, f"{place}{cause}; it is not plotted"))

    def _records(self, path: str, content: bytes) -> Records:
        """The objects in a document, an array or JSON Lines, whatever the file is called."""
        try:
            document = parse_json(content)
        except Unreadable:
            numbered = enumerate(re.split(r"\r\n?|\n", decode(content), maxsplit=quotas.MAX_ROWS + 1), 1)
            lines = [(n, line) for n, line in numbered if line.strip() and not line.startswith(("```", "//", "#"))]
            if not any(line.startswith('{"') and line.rstrip().endswith("}") for _, line in lines[:2]):
                raise
            return self._lines(path, lines)
        if isinstance(document, dict):
            lists = filter(None, map(mappings, document.values()))
            wrapped = (inner for inner in lists if any(row.wrapped and row.detect(inner[0]) for row in json_formats()))
            document = next(wrapped, [document])
        return list(enumerate(mappings(document), 1))

    def _lines(self, path: str, lines: list[tuple[int, str]]) -> Records:
        if len(lines) > quotas.MAX_ROWS:
            raise Unreadable(f"has more than {quotas.MAX_ROWS:,} rows, the limit")
        records, damaged = [], []
        for number, line in lines:
            try:
                records += [(number, one) for one in mappings([parse_json(line.lstrip("\ufeff").encode())])]
            except Unreadable as error:
                damaged.append(Problem(path, f"line {number}: {str(error).removesuffix(' at line 1')}; it is left out"))
        self.problems += damaged[:20]
        return records
