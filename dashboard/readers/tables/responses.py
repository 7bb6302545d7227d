"""Bidders' responses, with every cell kept as text: judging them is not the reader's job.

A lot's form has a label and an answer to a row, above a table of points. A flat sheet, or a CSV file, has only the
table, and states each offer on its first row. Sheets are known by their headers, never by their names.
"""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.memo import forget
from dashboard.readers.tables.curve_columns import columns
from dashboard.readers.tables.figures import decimal_mark
from dashboard.readers.tables.grids import Grid, GridCell, grids, is_misdivided
from dashboard.readers.tables.headers import HeaderMatch, Matcher, Wanted
from dashboard.readers.tables.reader import cell_text
from dashboard.readers.tables.response_form import ASKED, HOW_TO, added_to_instructions, is_printed
from dashboard.results.numbers import figure_of, spell_number
from dashboard.results.point import Problem
from dashboard.results.text import listed, name_key, printable, stated

MAX_POINTS, MAX_BIDS = 60, 500
_HEADER_WITHIN_ROWS, _ROWS_OF_INSTRUCTIONS, _LONGEST_REMARKS = 60, 500, 1000
_OF_THE_OFFER = {
    "bidder": ("submitter", "vendor", "supplier", "company", "organization", "organisation"),
    "lot": (),
    "model": (),
    "system": ("system name",),
    "result_id": (),
    "accelerator": ("gpu",),
    "accelerators": ("accelerators per system", "accelerator count"),
    "precision": (),
    "software": (),
    "division": (),
    "source_kind": ("measured with",),
    "percentile": (),
    "status": ("review status",),
    "promise": ("promise to verify",),
    "availability": (),
    "available_by": ("delivery date",),
    "quantity": ("systems offered",),
    "price": ("price offered", "unit price", "net price"),
    "per": ("price unit", "unit"),
    "currency": (),
    "years": ("term years", "term"),
    "billing": (),
    "price_terms": (),
    "remarks": ("remark", "notes", "note", "comments", "comment"),
}
_OF_A_POINT = ("concurrency", "system_tps", "interactivity", "accelerators_used", "power_kw")
_PERCENTILES = {"p95": "P95", "p99": "P99", "p90": "P90", "p50": "P50", "mean": "Mean"}  # the first one filled is used
_WEAKEST_FIRST = ("Mean", "P50", "P90", "P95", "P99")
_USUAL_UNITS = {"ttft": "ms", "response": "s", "power_kw": "kW", "price": ""}
_FILLED_BY_US = {"lot", "model"}
_ONLY_IN_A_RESPONSE = re.compile(r"offered|bidder|price.terms", re.IGNORECASE)
_DECLINED = re.compile(r"no (bid|offer)|not (bidding|offered)|declined?", re.IGNORECASE)
_WORDED = re.compile(r"\w")  # unlike a rule, or the fence of a code block
_SUM = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|average|mean):?", re.IGNORECASE)
_Line = tuple[int, list[str]]


class Response(TypedDict):
    """One bid, as `Purchase.with_bids` takes it."""

    source: str
    cells: dict[str, str]
    points: list[dict[str, str]]


class _Layout(NamedTuple):
    grid: Grid
    form: dict[str, str]  # the answers above the table
    header: int  # its row, from 1
    headings: dict[str, HeaderMatch]
    width: int
    unknown: dict[int, str]  # the headers that a bidder added, by place
    strays: list[str]  # what a bidder wrote on the form outside its answers


def read_responses(content: bytes, name: str) -> tuple[list[Response], list[Problem]]:
    """Every bid in a file. Never raises on bad input, and a damaged sheet loses no other."""
    problems: list[Problem] = []
    try:
        sheets = grids(content, as_shown=True)
        tried = [(_best_layout(ways), ways[0]) for ways in sheets]
        layouts = [layout for layout, _ in tried if layout]
        # A report's other sheets are ours. A request's are the bidder's, but for our instructions.
        others = [grid for layout, grid in tried if not layout] if any(one.form for one in layouts) else []
        added = list(filter(None, map(_added_sheet, others)))
        layouts = [one._replace(strays=[*one.strays, *added]) if one.form else one for one in layouts]
        found = [one for layout in layouts for one in _ResponseSheet(layout, name, problems).read()]
    except Unreadable as error:
        return [], [Problem(name, str(error))]
    finally:
        forget()
    if len(found) > MAX_BIDS:
        return [], [Problem(name, f"holds more than {MAX_BIDS} bids, the limit")]
    if not found and not problems:
        unknown = "is not a response: no sheet has the form's cells, such as Bidder, Systems offered and Price offered"
        problems.append(Problem(name, "its response form is not filled in" if layouts else unknown))
    bidders = [one["cells"]["bidder"] for one in found if "bidder" in one["cells"]]
    if len(set(map(name_key, bidders))) == 1:
        for one in found:
            one["cells"].setdefault("bidder", bidders[0])
    # A bidder may put its name on every form, and fill in only some.
    filled = [one for one in found if one["points"] or one["cells"].keys() - {*_FILLED_BY_US, "bidder", "remarks"}]
    return filled or found, problems


@functools.cache
def _matcher() -> Matcher:
    known = {column.name: column for column in columns()}
    wanted = [Wanted(name, aliases=aliases) for name, aliases in _OF_THE_OFFER.items()]
    wanted += (known[name] for name in _OF_A_POINT)
    for time, names in (("ttft", ("first token", "time to first token")), ("response", ("whole reply",))):
        usual = known[f"{time}_p95_ms"]
        wanted.append(Wanted(time, aliases=names, units=usual.units))
        for word in _PERCENTILES:
            aliases = tuple(alias.replace("p95", word) for alias in usual.aliases)
            wanted.append(Wanted(f"{time}_{word}_ms", aliases=aliases, units=usual.units))
    return Matcher(wanted)


def _text(cell: GridCell) -> str:
    return spell_number(cell) if isinstance(cell, float) else cell_text(str(cell))


def _best_layout(ways: list[Grid]) -> _Layout | None:
    return max(filter(None, map(_layout, ways)), key=lambda one: len(one.headings) + len(one.form), default=None)


def _layout(grid: Grid) -> _Layout | None:
    form: dict[str, str] = {}
    labels: list[str] = []
    strays: list[str] = []
    number = 0
    for number, row in enumerate(itertools.islice(grid.rows, _HEADER_WITHIN_ROWS), 1):
        cells = row[: quotas.MAX_COLUMNS]
        headings = {name: found[0] for name, found in _matcher().headings(cells, []).items()}
        if len(headings) > 2 and not is_misdivided(cells, grid.separator, len(headings)):
            labels += (heading.text for heading in headings.values())
            is_ours = any(map(_ONLY_IN_A_RESPONSE.search, labels))
            headers = enumerate(map(_text, cells))
            unknown = {at: text for at, text in headers if text not in ("", ASKED) and not _matcher().match(text)}
            return _Layout(grid, form, number, headings, len(cells), unknown, strays) if is_ours else None
        name, label = min(headings.items(), key=lambda one: one[1].place, default=("", None))
        if label and name in _OF_THE_OFFER and not any(cells[: label.place]):
            labels.append(label.text)
            form[name] = "".join(map(_text, cells[label.place + 1 : label.place + 2]))
            if name == "price" and label.unit and form[name]:  # a label may be edited to say thousands
                form[name] += f" {label.unit}"
            strays += [f"{label.text}: {text}" for text in _not_printed(cells[label.place + 2 :])]
        elif "bidder" in form:
            strays += _not_printed(cells)
    # A bidder who cites a result may have deleted the table.
    is_ours = len(form) > 2 and any(map(_ONLY_IN_A_RESPONSE.search, labels))
    return _Layout(grid, form, number, {}, 0, {}, strays) if is_ours else None


def _added_sheet(grid: Grid) -> str:
    filled = itertools.islice(filter(any, grid.rows), _ROWS_OF_INSTRUCTIONS)
    rows = [[*map(_text, row[: quotas.MAX_COLUMNS])] for row in filled]
    if any(cells[0] == HOW_TO for cells in rows):
        rows = added_to_instructions(rows)
    texts = [text for cells in rows for text in _not_printed(cells)]
    return f"Sheet {printable(grid.sheet or '')}: {'; '.join(texts)[:200]}" if texts else ""


def _not_printed(cells: Sequence[GridCell]) -> list[str]:
    """The cells that the form did not come with, as one remark."""
    written = [text for text in map(_text, cells) if stated(text) and _WORDED.search(text) and not is_printed(text)]
    return [" ".join(written)] if written else []


class _ResponseSheet:
    def __init__(self, layout: _Layout, name: str, problems: list[Problem]) -> None:
        self.layout, self.name, self.problems = layout, name, problems
        rows = itertools.islice(enumerate(layout.grid.rows, 1), layout.header, None) if layout.headings else ()
        self.lines: list[_Line] = [(number, [*map(_text, row)]) for number, row in rows if any(row)]
        texts = [*layout.form.values(), *(cell for _, cells in self.lines[:200] for cell in cells)]
        figures = (one for one in map(figure_of, texts) if one.values and not one.unit)
        # A workbook's numbers are numbers already. In text, the other figures tell what 49.702 means.
        self.mark = decimal_mark(figures) if layout.grid.separator else None
        self.columns = {name: one for name, one in layout.headings.items() if name in (*_OF_THE_OFFER, *_OF_A_POINT)}
        self.percentile = self._choose_times()
        self._take_units()

    def _report(self, cause: str, row: int | None = None) -> None:
        sheet = self.layout.grid.sheet
        place = ", ".join(filter(None, (sheet and f'sheet "{printable(sheet)}"', f"row {row}" if row else "")))
        self.problems.append(Problem(self.name, f"{place}: {cause}" if place else cause))

    def _choose_times(self) -> str | None:
        """One column for each time. Returns the weakest percentile that their headers name."""
        named: list[str] = []
        for time in ("ttft", "response"):
            options = {time: None} | {f"{time}_{word}_ms": shown for word, shown in _PERCENTILES.items()}
            filled = [
                (heading, shown)
                for name, shown in options.items()
                if (heading := self.layout.headings.get(name)) and any(_cell(cells, heading) for _, cells in self.lines)
            ]
            if filled:
                self.columns[time] = filled[0][0]
                named += filter(None, [filled[0][1]])
            if unused := [f'"{heading.text}"' for heading, _ in filled[1:]]:
                self._report(f'{listed(unused)} not used: a bid has one percentile, here "{filled[0][0].text}"')
        return min(named, key=_WEAKEST_FIRST.index, default=None)

    def _take_units(self) -> None:
        """From a row under the header that has nothing else."""
        first = self.lines[0][1] if self.lines else []
        units = {name: text.strip("()[]") for name, one in self.columns.items() if (text := _cell(first, one))}
        if (
            units.keys() & _USUAL_UNITS
            and not units.keys() & {"bidder", "system"}
            and not re.search(r"\d", "".join(first))
        ):
            self.columns |= {name: self.columns[name]._replace(unit=unit) for name, unit in units.items()}
            del self.lines[0]

    def read(self) -> Iterator[Response]:
        form = {name: self._settled(text) for name, text in self.layout.form.items() if stated(text)}
        bids = [Response(source=re.split(r"[\\/]", self.name)[-1], cells=dict(form), points=[])]
        _remark(bids[0], self.layout.strays)
        headed = max([*self.layout.unknown, *(one.place for one in self.layout.headings.values())], default=0) + 1
        untold = dict(self.layout.unknown)  # each is told by its first cell
        for number, cells in self.lines:
            if self.layout.grid.separator in (",", " ") and any(cells[self.layout.width :]):
                self._report("has more cells than the header, and is left out; quote values that hold commas", number)
                continue
            row = {name: text for name, heading in self.columns.items() if (text := self._value(name, cells, heading))}
            if all(_cell(cells, heading) == heading.text for heading in self.columns.values()):
                continue
            remarks = [row.pop("remarks", ""), *_not_printed(cells[headed:])]
            for place in [at for at in untold if stated("".join(cells[at : at + 1]))]:
                remarks.append(f"{untold.pop(place)}: {cells[place]}")
            if not row and not remarks[1:]:
                remarks += _not_printed(cells[:1])  # a note under a flat sheet
            offer = {name: text for name, text in row.items() if name in _OF_THE_OFFER}
            words = [text for text in cells if text and not figure_of(text).values]
            if len(words) == 1 and _SUM.fullmatch(words[0]) and words[0] != row.get("percentile"):
                continue
            if len(row) == 1 and not figure_of(*row.values()).values and self.columns[min(row)].place == 0:
                _remark(bids[-1], [*filter(_WORDED.search, row.values()), *remarks])  # a note under the table
                continue
            if _is_another(offer, above := bids[-1]["cells"]):
                carried = {name: above[name] for name in ("bidder", "lot", "model") if name in above}
                bids.append(Response(source=bids[0]["source"], cells=form | carried | offer, points=[]))
            for name, text in offer.items():
                if not _same(name, bids[-1]["cells"].setdefault(name, text), text) and name not in _FILLED_BY_US:
                    self._report(f'"{self.columns[name].text}" differs from the offer\'s first, which is used', number)
            _remark(bids[-1], remarks)
            if point := {name: text for name, text in row.items() if name not in offer}:
                bids[-1]["points"].append(point)
            if len(bids) > MAX_BIDS:
                break
        for bid in bids:
            if len(bid["points"]) > MAX_POINTS:
                self._report(f"a bid has more than {MAX_POINTS} points, the limit, and is left out")
            elif _DECLINED.fullmatch(bid["cells"].get("system", "")) and "price" not in bid["cells"]:
                self._report(f'says "{bid["cells"]["system"]}", and counts as no bid')
            elif bid["points"] or bid["cells"].keys() - {*_FILLED_BY_US, "remarks"}:
                if self.percentile:
                    bid["cells"].setdefault("percentile", self.percentile)
                yield bid

    def _value(self, name: str, cells: list[str], heading: HeaderMatch) -> str:
        text = self._settled(_cell(cells, heading))
        unit, figure = heading.unit, figure_of(text)
        # A unit in the header that is not the form's goes with the figure, which is otherwise left as typed.
        if unit and figure.values and not figure.unit and unit.casefold() != _USUAL_UNITS.get(name, unit).casefold():
            return f"{text} {unit}"
        return text

    def _settled(self, text: str) -> str:
        figure = figure_of(text)
        if self.mark and figure.ambiguous:
            return f"{spell_number(figure.values[self.mark])} {figure.unit}".strip()
        return text


def _remark(bid: Response, texts: list[str]) -> None:
    above = bid["cells"].get("remarks", "")
    if new := [text for text in texts if text and text not in above]:
        bid["cells"]["remarks"] = "; ".join(filter(None, (above, *new)))[:_LONGEST_REMARKS]


def _cell(cells: list[str], heading: HeaderMatch) -> str:
    return cells[heading.place] if heading.place < len(cells) and stated(cells[heading.place]) else ""


def _is_another(offer: dict[str, str], above: dict[str, str]) -> bool:
    """The form fills in lot and model on every row, so those start a new offer only beside a system or a bidder."""
    names = {"bidder", "system", "result_id"}
    names |= _FILLED_BY_US if names & offer.keys() else set()
    return not all(_same(name, offer[name], above[name]) for name in names & offer.keys() & above.keys())


def _same(field: str, one: str, other: str) -> bool:
    return name_key(one) == name_key(other) if field == "bidder" else one.casefold() == other.casefold()
