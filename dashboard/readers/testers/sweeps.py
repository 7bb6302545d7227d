"""Runs grouped into curves: one tool, one model and one set-up, found together."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from dashboard.readers.measured import UNKNOWN_MODEL, local_id, without_repeats
from dashboard.readers.setups import (
    NAME,
    SAME_LENGTH,
    Described,
    differences,
    named_setups,
    named_sweeps,
    parallelism_in,
    set_up_words,
)
from dashboard.readers.testers.copies import once_each, without_warm_ups
from dashboard.readers.testers.run import Found
from dashboard.results.criteria import FIRST_TOKEN
from dashboard.results.metrics import basis_text
from dashboard.results.point import Aside, Point, Problem
from dashboard.results.text import listed, stated

_NAMES = ("heading", NAME)


class _Sweep(NamedTuple):
    folder: Path
    lineage: tuple[str, ...]  # the user's names for the folder and those above it; none if it was not chosen
    set_up: str
    runs: list[Found]
    described: list[Described]  # one for each run

    @property
    def folder_name(self) -> str | None:
        return self.lineage[-1] if self.lineage else None


def sweeps(
    runs: list[Found], lineage: Callable[[Path], tuple[str, ...]], problems: list[Problem]
) -> list[tuple[str, list[Point]]]:
    """Each curve, with the file or folder that it came from."""
    kinds: dict[object, list[Found]] = {}
    for found in once_each(without_warm_ups(runs, problems)):
        kinds.setdefault((found.run.tool, found.run.model, found.run.columns.get("system")), []).append(found)
    curves = []
    for kind in kinds.values():
        found_sweeps = [
            _Sweep(folder, lineage(folder), name, [together[at] for at in members], [described[at] for at in members])
            for folder, together in _by_folder(kind)
            for described in [[_described(found, folder) for found in together]]
            for name, members in named_setups(described)
        ]
        for sweep, name, identity in zip(found_sweeps, _names(found_sweeps), _identities(found_sweeps), strict=True):
            curves += _curves(sweep, name, identity, problems)
    return curves


def _described(found: Found, folder: Path) -> Described:
    run, parts = found.run, found.path.relative_to(folder).parts
    names = (*parts[:-1], Path(parts[-1].removesuffix(".gz")).stem)
    completed = run.columns.get("requests_completed")
    sent = completed and completed + (run.columns.get("requests_failed") or 0)
    words = " ".join(filter(None, (set_up_words(part, run.concurrency, sent) for part in names))) or None
    lengths = (run.columns["input_tokens_mean"], run.columns["output_tokens_mean"])
    if run.columns.get("workload") == "agentic":  # a timed replay gets further into its conversations at a low load
        lengths = (None, None)
    settings = {**parallelism_in(" ".join(names)), **run.settings}
    return Described(run.concurrency, settings, {**run.hints, NAME: words}, lengths, _NAMES, ("server",))


def _names(found: list[_Sweep]) -> list[str]:
    """Its folder and its set-up. Folders of one name are told apart by those above them."""
    names = []
    namesakes: dict[str | None, dict[tuple[str, ...], str]] = {}
    for sweep in found:
        namesakes.setdefault(sweep.folder_name, {})[sweep.lineage] = ""
    for lineages in namesakes.values():
        above = differences([{str(-up): one[-up] for up in range(len(one), 1, -1)} for one in lineages])
        lineages.update(zip(list(lineages), above, strict=True))
    for sweep in found:
        run = sweep.runs[0].run
        parts: tuple[str, ...] = (
            namesakes[sweep.folder_name][sweep.lineage],
            sweep.folder_name or f"{run.tool} run",
            sweep.set_up,
        )
        if own := run.columns.get("system"):
            parts = (own, *(parts[:2] if len({one.folder for one in found}) > 1 else ()), sweep.set_up)
        names.append(", ".join(filter(None, parts)))
    return names


def _identities(found: list[_Sweep]) -> list[tuple[object, ...]]:
    """Catalogues hold IDs made from these, and importing again must replace those curves."""
    workloads: dict[object, list[Mapping[str, Any]]] = {}
    identities = []
    for sweep in found:
        run = sweep.runs[0].run
        known = workloads.setdefault(run.setup, [])
        place = next((place for place, other in enumerate(known) if same_lengths(other, run.columns)), len(known))
        if place == len(known):
            known.append(run.columns)
        identities.append((run.tool, run.setup, sweep.folder_name, place))
    uses = Counter(identities)
    return [
        (*one, sweep.set_up) if uses[one] > 1 and sweep.set_up else one
        for one, sweep in zip(identities, found, strict=True)
    ]


def same_lengths(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    pairs = ((one[name], other[name]) for name in ("input_tokens_mean", "output_tokens_mean"))
    return all(not (a and b) or max(a, b) <= min(a, b) * SAME_LENGTH for a, b in pairs)


def _by_folder(runs: list[Found]) -> Iterator[tuple[Path, list[Found]]]:
    """A folder with several concurrencies is a sweep. Lone runs join those in the nearest folder above."""
    waiting: dict[Path, list[Found]] = {}
    for found in runs:
        waiting.setdefault(found.path.parent, []).append(found)
    for depth in range(max(len(folder.parts) for folder in waiting), 0, -1):
        for folder in [folder for folder in waiting if len(folder.parts) == depth]:
            group = waiting.pop(folder)
            if len({found.run.concurrency for found in group}) > 1:
                yield folder, group
            elif depth > 1:
                waiting.setdefault(folder.parent, []).extend(group)
            else:
                for home in dict.fromkeys(found.path.parent for found in group):
                    yield home, [found for found in group if found.path.parent == home]


def _curves(sweep: _Sweep, name: str, identity: object, problems: list[Problem]) -> list[tuple[str, list[Point]]]:
    order = sorted(range(len(sweep.runs)), key=lambda place: sweep.runs[place].run.started)
    runs, described = [sweep.runs[place] for place in order], [sweep.described[place] for place in order]
    first = runs[0].run
    path = str(sweep.folder if sweep.lineage and len({found.path for found in runs}) > 1 else runs[0].path)
    model = first.model or UNKNOWN_MODEL
    shared: dict[str, Any] = {
        "curve_id": local_id(model, identity),
        "model": model,
        "system": stated(name) or f"{first.tool} run",
        "source_kind": "other",
        "source_format": first.tool,
    }
    points = [Point(**found.run.columns | shared, concurrency=found.run.concurrency) for found in runs]
    if joined := next(filter(None, (named_sweeps(described, key) for key in _NAMES)), None):
        names = listed(f'"{one.name}"' for one in joined[:8] if one.name)
        advice = "if they are different systems, give each a folder of its own"
        problems.append(Aside(path, f"runs named {names} make one curve, as their loads follow on; {advice}"))
    if not first.model:
        problems.append(Problem(path, f"this {first.tool} result does not name its model"))
    if first.advice and (lack := next(filter(None, map(_lack, points)), None)):
        problems.append(Problem(path, f"{lack}. For the rest, {first.advice}"))
    return [(path, curve) for curve in without_repeats(points, path, problems)]


def _lack(point: Point) -> str | None:
    lacks = []
    if missing := [f"P{percentile}" for percentile in (90, 95) if not point.ttft(percentile)]:
        bound = FIRST_TOKEN.tested(point, 95)
        standing_in = f", so P{bound[0]} stands in as a bound" if bound and bound[0] != 95 else ""
        lacks.append(f"has no TTFT {listed(missing, 'or')}{standing_in}")
    if not point.tpot(90):
        speed = f"is {basis_text(point.interactivity_basis)}" if point.interactivity else "is unknown"
        lacks.append(f"{'' if lacks else 'has '}no TPOT P90, so interactivity {speed}")
    return "; ".join(lacks) or None
