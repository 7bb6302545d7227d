"""Which of a tab's curves an upload's curves replace or join. Those keep their IDs, and what was typed about them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dashboard.readers.quotas import MAX_POINTS_PER_CURVE
from dashboard.readers.testers.sweeps import same_lengths
from dashboard.results.models import MODELS, model_name, spelled_as
from dashboard.results.own import TABLE, content_id, corrected, unused_id, with_id
from dashboard.results.point import CLIENT_RUN, Point
from dashboard.results.text import listed
from dashboard.web.pages.your_curve.per_accelerator import recount_remark, recounted
from dashboard.web.stores.curves import MOST_NOTES, StoredCurve, Tab

_SET_UP = ("source_format", "workload", "round", "dataset", "configuration", "software", "precision")
_HARDWARE = {"accelerator": "accelerator", "accelerators": "accelerator count"}


class Arrival(NamedTuple):
    curve: StoredCurve  # as the tab will hold it
    before: StoredCurve | None = None
    remark: str = ""


def arrivals(
    tab: Tab,
    fresh: list[StoredCurve],
    replaced: StoredCurve | None,
    earlier: Sequence[StoredCurve] = (),
    *,
    recounts: bool = False,
) -> list[Arrival]:
    """`earlier` are the curves of another reading of the table. If this one `recounts`, a typed count gives way."""
    upload = content_id([point for curve in fresh for point in curve.points])
    fresh = [curve._replace(files=content_id(curve.points), upload=upload) for curve in fresh]
    paired = _paired(tab.curves, fresh, replaced, _same_rows(earlier, fresh) if earlier else {})
    free = [] if replaced else [curve for curve in tab.curves if curve not in paired.values()]
    taken, found = {curve.id for curve in tab.curves}, []
    for index, curve in enumerate(fresh):
        if held := paired.get(index):
            unchanged = held is not replaced and curve.files == held.files and held.joined
            found.append(Arrival(held, held) if unchanged else _in_place_of(held, curve, recounts and held in earlier))
            continue
        arrival = _among_sweeps(curve, free, tab.shown)
        if arrival.before:
            free.remove(arrival.before)
        else:
            arrival = arrival._replace(curve=curve._replace(points=with_id(curve.points, unused_id(curve.id, taken))))
            taken.add(arrival.curve.id)
            held_models = {one.details["model"] for one in (*tab.curves, *(one.curve for one in found))}
            if (model := spelled_as(curve.details["model"], held_models)) != curve.details["model"]:
                remark = f"{curve.details['model']} is taken to be {model}. {arrival.remark}".strip()
                arrival = Arrival(with_details(arrival.curve, {"model": model}), None, remark)
        found.append(arrival)
    return found


def with_details(curve: StoredCurve, details: dict[str, Any]) -> StoredCurve:
    """Only a detail that differs from the files counts as typed."""
    fixed = curve._replace(points=recounted(curve, corrected(curve.points, **curve.details | details)))
    as_read = {name: value for name, value in curve.details_as_read.items() if value != fixed.details[name]}
    return fixed._replace(as_read=as_read, files=curve.files or content_id(curve.points))


def parted(curve: StoredCurve, taken: set[str]) -> list[StoredCurve]:
    """The sweep without the runs that last joined it, and those, without what was typed about the sweep."""
    runs = [point for point in curve.points if point.concurrency in curve.joined]
    rest = [point for point in curve.points if point.concurrency not in curve.joined]
    if not (runs and rest):
        return [curve]
    details: dict[str, Any] = curve.details_as_read | {"system": _unnamed(runs[0])}
    runs = corrected(runs, **details)
    apart = StoredCurve(with_id(runs, unused_id(content_id(runs), taken)))
    return [curve._replace(points=rest, joined=()), apart]


def _unnamed(run: Point) -> str:
    """What the readers call a sweep that came in no folder."""
    return f"{run.source_format} run"


def _same_rows(earlier: Sequence[StoredCurve], fresh: list[StoredCurve]) -> dict[int, StoredCurve]:
    """Other answers may change a curve's name and hardware, but seldom all of its figures. A tie pairs nothing."""

    def figures(curve: StoredCurve) -> set[tuple[int, float]]:
        return {(point.concurrency, value) for point in curve.points for value in point if isinstance(value, float)}

    news = list(map(figures, fresh))
    shared = [[len(old & new) for new in news] for old in map(figures, earlier)]
    return {
        index: old
        for old, row in zip(earlier, shared, strict=True)
        for index, most in [max(enumerate(row), key=lambda pair: pair[1])]
        if most and row.count(most) == 1 and sum(other[index] >= most for other in shared) == 1
    }


def _paired(
    held: list[StoredCurve], fresh: list[StoredCurve], replaced: StoredCurve | None, settled: dict[int, StoredCurve]
) -> dict[int, StoredCurve]:
    """The held curve that each fresh one stands for, by the fresh one's position."""
    paired = dict(settled)
    for old in sorted((old for old in held if old not in settled.values()), key=lambda curve: curve is not replaced):
        known = (old.files, content_id(old.points))
        if same := [index for index, new in enumerate(fresh) if new.files in known and index not in paired]:
            paired[same[0]] = old
    if replaced is None:
        return paired
    # The rest of a submission is replaced along with the curve whose button was pressed.
    came_along = [curve.id for curve in held if curve.upload and curve.upload == replaced.upload]
    # Unless the whole submission was renamed, another name is another system.
    renamed = all(new.details["system"] not in (replaced.details_as_read["system"], replaced.name) for new in fresh)
    # Curves that are described alike keep their order.
    candidates = [
        (likeness, old.id in came_along[index : index + 1], old is replaced, old.id in came_along, -index, old)
        for old in held
        for index, new in enumerate(fresh)
        if (likeness := _likeness(old, new)) >= (0 if old is replaced else 3 if renamed and old.id in came_along else 4)
    ]
    for *_, place, old in sorted(candidates, key=lambda candidate: candidate[:-1], reverse=True):
        last_is_due = old is not replaced and replaced not in paired.values() and len(paired) == len(fresh) - 1
        if -place not in paired and old not in paired.values() and not last_is_due:
            paired[-place] = old
    return paired


def _likeness(old: StoredCurve, new: StoredCurve) -> int:
    """From 0 to 4. The model counts for 2."""
    read, head = old.details_as_read, new.points[0]
    model, name = (new.details[key] in (read[key], old.details[key]) for key in ("model", "system"))
    name = name and head.system != _unnamed(head)
    return 2 * model + name + all(read[key] == getattr(head, key) for key in _HARDWARE)


def _in_place_of(old: StoredCurve, new: StoredCurve, recounts: bool) -> Arrival:
    typed, said = {name: old.details[name] for name in old.as_read}, new.details
    if recounts or (new.multiplied_by and not typed.get("accelerators")):
        typed.pop("accelerators", None)
    news = [name for name in typed if said[name] not in (None, typed[name], old.as_read[name])]
    remarks = []
    if "model" in news and said["model"] in MODELS:
        del typed["model"]
        remarks.append(f"Its model is now {model_name(said['model'])}, as the files say.")
    words = _HARDWARE | {"model": "model", "availability": "availability"}
    if differing := [f"{word} {said[name]}" for name, word in words.items() if name in news and name in typed]:
        remarks.append(f"What you typed stays, though the files say {listed(differing)}.")
    curve = with_details(new._replace(points=with_id(new.points, old.id)), typed)
    return Arrival(curve, old, " ".join([*remarks, recount_remark(new, curve)]).strip())


def _among_sweeps(new: StoredCurve, held: list[StoredCurve], shown: str | None) -> Arrival:
    """Result files seldom name their server, so a run never displaces another, and a doubt keeps it apart."""
    alike = [old for old in held if _same_set_up(old, new)]
    for old in alike:
        if not _unseen(new, old):
            return Arrival(old, old)
    fitting = [old for old in alike if _continues(old, new)]
    if len(fitting) > 1:
        names = listed(sorted({old.name for old in fitting}), "or")
        if not (fitting := [old for old in fitting if old.id == shown]):
            return Arrival(new, None, f"It could belong to {names}. To join it, remove it, click one and add it again.")
    if fitting:
        return Arrival(_joined(fitting[0], new), fitting[0])
    load = new.points[0].concurrency
    repeated = [old for old in alike if len(new.points) == 1 and load in (point.concurrency for point in old.points)]
    remark = (
        f"{repeated[0].name} already has a run at concurrency {load:,}, so this is shown apart." if repeated else ""
    )
    return Arrival(new, None, remark)


def _same_set_up(old: StoredCurve, new: StoredCurve) -> bool:
    one, other = old.points[0], new.points[0]
    from_load_tester = other.source_kind == "other" and other.source_format not in (TABLE, "InferenceX")
    return (
        (from_load_tester or other.source_format == CLIENT_RUN)
        and all(getattr(one, name) == getattr(other, name) for name in _SET_UP)
        and all(new.details[name] in (old.details[name], old.details_as_read[name]) for name in ("model", *_HARDWARE))
        and same_lengths(one._asdict(), other._asdict())
    )


def _unseen(new: StoredCurve, old: StoredCurve) -> list[Point]:
    seen = {(point.concurrency, point.system_tps, point.interactivity) for point in old.points}
    return [point for point in new.points if (point.concurrency, point.system_tps, point.interactivity) not in seen]


def _continues(old: StoredCurve, new: StoredCurve) -> bool:
    """Several runs under another folder's name are a sweep of their own, unless they include one of this sweep."""
    runs, head = _unseen(new, old), new.points[0]
    named_alike = head.system in (old.details_as_read["system"], _unnamed(head))
    return (
        (len(new.points) == 1 or len(runs) < len(new.points) or named_alike)
        and {point.concurrency for point in runs}.isdisjoint(point.concurrency for point in old.points)
        and len(old.points) + len(runs) <= MAX_POINTS_PER_CURVE
    )


def _joined(old: StoredCurve, new: StoredCurve) -> StoredCurve:
    runs = with_id(corrected(_unseen(new, old), **old.details), old.id)
    return old._replace(
        points=sorted([*old.points, *runs], key=lambda point: point.concurrency),
        notes=list(dict.fromkeys([*old.notes, *new.notes]))[:MOST_NOTES],
        joined=[point.concurrency for point in runs],
    )
