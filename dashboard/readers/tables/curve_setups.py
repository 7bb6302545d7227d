"""Divides a table's rows into curves, by whatever differs between them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from dashboard.readers.measured import local_id
from dashboard.readers.memo import remembered
from dashboard.readers.setups import Described, SetUp, named_setups, set_up_words
from dashboard.readers.tables.counts import DEGREE
from dashboard.readers.tables.curve_columns import IDENTITY
from dashboard.readers.tables.header_parts import is_measured, says_wished
from dashboard.readers.tables.headers import words
from dashboard.readers.tables.remarks import date_header, dates_of, is_remark
from dashboard.readers.tables.titles import with_stated
from dashboard.results.own import OWN_ID
from dashboard.results.point import OWN_PREFIX, Point
from dashboard.results.text import MAX_TEXT

UNNAMED = "Unnamed system"
_SETTING = re.compile(
    r"\b(tp|pp|ep|dp|parallelism|topology|prefill|decode|replicas?|backend|engine|runtime|server|hardware|hw|instance"
    r"|machine|platform|provider|quant\w*|dtype|version|mtp|speculative|isl|osl|scenario|dataset|setup|variant)\b"
)
_NO_SETTING = re.compile(
    r"\b(key|apikey|secret|password|auth\w*|host\w*|url|ip|addr\w*|port|path|dir|id|uuid|date|time\w*|seed|run|repeat"
    r"|rep|trial|iter\w*|attempt|prompts?|requests|index|row|no|rank|status)\b"
)
_NAMING = re.compile(
    r"(box|rig|sku|supplier|device|node|cluster|appliance|product|use case|profile|task)( name| type)?"
)
_ADDRESS = re.compile(r"://|\d+\.\d+\.\d+\.\d|@|^/")
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_MEASUREMENT = re.compile(r"\d[.,]\d{3}")
_DESCRIPTIONS = ("configuration", "software", "speculative_decoding", "accelerators_used", "nodes", "driver")
_LONGEST_PHRASE, _MOST_COMPARED = 60, 50
Key = tuple[object, ...]


class RowRun(NamedTuple):
    point: Point
    named: bool  # the row names its system
    titles: tuple[str, ...]  # of its block
    table: str | None  # which of a document's tables it is in
    others: Mapping[str, str]  # the cells of columns that we do not know, by header
    heading: str | None = None  # over its columns, where systems stand side by side; blank if not known


def curves_of(runs: list[RowRun], settings: Collection[str], file_name: str) -> tuple[list[list[Point]], set[str]]:
    """The curves, with their repeats, and the headers that named or ordered them. `settings` always part rows."""
    families: dict[Key, list[RowRun]] = {}
    for run in runs:
        point = run.point
        key = _key(point) if point.curve_id else (point.organization, point.system, point.model)
        families.setdefault(key, []).append(run)
    headers = dict.fromkeys(header for run in runs for header in run.others)
    roles = {header: "setting" if header in settings else _role(header, runs) for header in headers}
    curves, used = [], set(settings)
    for family in families.values():
        # An MLPerf curve may change its configuration from point to point.
        whole = family[0].point.curve_id or any(run.point.source_kind == "mlperf" for run in family)
        setups = _by_identity(family) if whole else _set_ups(family, roles)
        keys = [_key(family[setup.members[0]].point) for setup in setups]
        shared = {key for key, count in Counter(keys).items() if count > 1}
        for setup, key in zip(setups, keys, strict=True):
            first = family[setup.members[0]]
            points = _oldest_first([family[place] for place in setup.members], used)
            if key in shared or (shared and not first.named):
                unnamed = first.point.system == UNNAMED
                name = setup.name if unnamed else f"{first.point.system} ({setup.name})"
                points = [point._replace(system=name[:MAX_TEXT]) for point in points] if setup.name else points
                key = (*key, setup.name)
                for header, cell in first.others.items():
                    if (
                        phrase := _phrase(header, cell, roles[header], first.point.concurrency)
                    ) and phrase in setup.name:
                        used.add(header)
            points = _identified(points, key)
            curves.append((id(first), points if whole else with_stated(points, first.titles, file_name, first.heading)))
    order = {id(run): place for place, run in enumerate(runs)}
    found = [curve for _, curve in sorted(curves, key=lambda pair: order[pair[0]])]
    return _without_excerpts(found) if all(run.table and not run.named for run in runs) else found, used


def _without_excerpts(curves: list[list[Point]]) -> list[list[Point]]:
    """A summary that restates some rows of a longer table is no second system."""
    if len(curves) > _MOST_COMPARED:
        return curves
    rows = [{(point.concurrency, point.system_tps, point.interactivity) for point in curve} for curve in curves]
    return [
        curve for curve, own in zip(curves, rows, strict=True) if not (curve[1:] and any(own < one for one in rows))
    ]


def _oldest_first(runs: list[RowRun], used: set[str]) -> list[Point]:
    has_repeats = len({run.point.concurrency for run in runs}) < len(runs)
    days = dates_of([run.others for run in runs]) if has_repeats else None
    if days:
        used.add(date_header(runs[0].others))
    return [runs[place].point for place in sorted(range(len(runs)), key=days.__getitem__ if days else None)]


def _key(point: Point) -> Key:
    """Saved catalogues hold IDs made from this, so it may not change."""
    return (*((point.curve_id,) if point.curve_id else (getattr(point, name) for name in IDENTITY)), point.model)


def _by_identity(runs: list[RowRun]) -> list[SetUp]:
    groups: dict[Key, list[int]] = {}
    for place, run in enumerate(runs):
        groups.setdefault(_key(run.point), []).append(place)
    return [SetUp("", members) for members in groups.values()]


def _role(header: str, runs: list[RowRun]) -> str | None:
    """A "setting" parts any rows, and a "hint" only those of one concurrency. A "label" is new at each load."""
    text = " ".join(words(header))
    cells = [(run.others[header], run.point.concurrency) for run in runs if run.others.get(header)]
    if is_measured(header) or _NO_SETTING.search(text) or all(cell == str(load) for cell, load in cells):
        return None
    if any(_ADDRESS.search(cell) or (_NUMBER.fullmatch(cell) and _MEASUREMENT.search(cell)) for cell, _ in cells):
        return None
    if DEGREE.fullmatch(text) or _SETTING.search(text):
        return "setting"
    return "hint" if len(set(cells)) > len(dict(cells)) else "label"


def _phrase(header: str, cell: str, role: str | None, concurrency: int) -> str | None:
    if not cell or not role:
        return None
    cell = re.sub(r"^(\d+)[.,]0$", r"\1", cell) if "version" not in header.casefold() else cell
    if degree := DEGREE.fullmatch(" ".join(words(header))):
        return f"{degree[1] or degree[2] + 'p'}{cell}".upper() if cell.isdigit() else f"{header}={cell}"
    if _NUMBER.fullmatch(cell) or cell.casefold() in ("true", "false", "yes", "no", "on", "off", "inf"):
        return f"{header}={cell}"[:_LONGEST_PHRASE]
    if role != "label":
        return cell[:_LONGEST_PHRASE]
    kept = set_up_words(cell, concurrency)  # a label or a file's name may hold the load and the date
    return kept and kept[-_LONGEST_PHRASE:]


def _set_ups(runs: list[RowRun], roles: Mapping[str, str | None]) -> list[SetUp]:
    described = []
    worded = {header for header in roles if not _is_commentary(header)}
    naming = {header for header in roles if _NAMING.fullmatch(" ".join(words(header)))}
    above: dict[str, str] = {}
    for place, (point, _, titles, table, others, _) in enumerate(runs):
        above = above if place and titles == runs[place - 1].titles else {}
        # People state a setting on its first row only.
        above |= {header: cell for header, cell in others.items() if cell and roles[header] == "setting"}
        settings = {f"title {depth}": title for depth, title in enumerate(titles)}
        settings |= {name: _stated(name, getattr(point, name)) for name in IDENTITY}
        settings |= {f"column {h}": _phrase(h, cell, "setting", 0) or cell for h, cell in above.items()}
        hints: dict[str, str | None] = {name: _stated(name, getattr(point, name)) for name in _DESCRIPTIONS}
        hints |= {
            f"column {h}": _phrase(h, c, roles[h], point.concurrency) for h, c in others.items() if h not in above
        }
        hints["table"] = table
        lengths = (point.input_tokens_mean, point.output_tokens_mean)
        names = [f"column {h}" for h, cell in others.items() if h in worded and not _NUMBER.fullmatch(cell)]
        sure = [f"column {header}" for header in others if header in naming]
        described.append(Described(point.concurrency, settings, hints, lengths, names, (*sure, "table")))
    setups = named_setups(described)
    sides = [[length for one in described if (length := one.lengths[side])] or [1] for side in (0, 1)]
    drifting = all(max(side) < 2 * min(side) for side in sides) and any(len(one.members) == 1 for one in setups)
    if drifting and len({run.point.concurrency for run in runs}) == len(runs):
        # These lengths were measured, and follow the load.
        return named_setups([one._replace(lengths=(None, None)) for one in described])
    return setups


@remembered
def _is_commentary(header: str) -> bool:
    return is_remark(header) or says_wished(header)


def _stated(name: str, value: object) -> str:
    return "" if value is None else f"{value} {name.replace('_', ' ')}" if isinstance(value, int) else str(value)


def _identified(points: list[Point], key: Key) -> list[Point]:
    head = points[0]
    kept = re.fullmatch(r"[\w.-]+", head.curve_id, re.ASCII) and not head.curve_id.startswith(OWN_PREFIX)
    curve_id = head.curve_id if kept and head.source_kind == "mlperf" else local_id(head.model, key)
    if OWN_ID.fullmatch(head.curve_id):
        points = [point._replace(obtained=head.curve_id) for point in points]  # for `as_own`
    most = max(point.accelerators_used or 0 for point in points) or None
    return [
        point._replace(curve_id=curve_id, accelerators=most if point.accelerators is None else point.accelerators)
        for point in points
    ]
