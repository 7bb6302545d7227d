"""A bid's figures against the published ones, and against each other."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from dashboard.analysis.curves import Curve
from dashboard.analysis.labels import chip_name, hardware
from dashboard.analysis.plan.bids.claim import BidClaim, Stated
from dashboard.analysis.query.prices import quoted
from dashboard.results.descriptions import chips_in
from dashboard.results.metrics import amount, concurrency_unit, exact, milliseconds, seconds, speed
from dashboard.results.models import model_name
from dashboard.results.text import listed

_TOO_GOOD = 1.1
# Speed per user is that of the slower requests, so throughput may lie somewhat above concurrency × speed.
_ABOVE_THE_PRODUCT = 1.5
_SURELY_SECONDS = 10  # as a first token's ms
_UNITS = {
    "system_tps": "tokens/s",
    "interactivity": "tokens/s per user",
    "ttft": "ms",
    "response": "s for the whole reply",
    "accelerators_used": "accelerators",
    "power_kw": "kW",
}
_SHOWN: dict[str, Callable[[float], str]] = {
    "interactivity": speed,
    "ttft": milliseconds,
    "response": lambda value: seconds(value * 1000),
}
_FORMAT = re.compile(r"(mx|nv)?[ -]?(fp|bf|int)[ -]?(\d+)")
_FAMILIES = {
    "hopper": {"H100", "H200"},
    "blackwell": {"B200", "GB200", "B300", "GB300"},
    "blackwell ultra": {"B300", "GB300"},
}
_NOT_A_NAME = ("", "and", "with", "on", "version", "v", "nvidia")


def at_load(concurrency: int, workload: str) -> str:
    return f"{concurrency:,} {concurrency_unit(workload, concurrency)}"


@lru_cache(maxsize=4096)
def same_chip(one: str, other: str) -> bool:
    """ "GB300 NVL72" is a GB300, and a B300 is not."""
    first, second = (re.findall(r"[^\W_]+", chip_name(name).casefold()) for name in (one, other))
    within = set(first) <= set(second) or set(second) <= set(first)
    return bool(first and second) and (within or "".join(first) == "".join(second))


def is_rounding(stated: float, published: float) -> bool:
    """Within one of its last digit, up or down. Trailing zeros are rounding, as far as two digits are left."""
    last = int(Decimal(f"{stated:.7g}").normalize().as_tuple().exponent)
    step = 10.0 ** (min(last, len(str(int(stated))) - 2) if last > 0 else last)
    return abs(stated - published) < min(step, 0.1 * published) or math.isclose(stated, published)


def other_subject(claim: BidClaim, cited: Curve) -> list[str]:
    """How the cited result's model or hardware differs from the bid's."""
    head, found = cited.head, []
    if claim.model and claim.model.casefold() != head.model.casefold():
        found.append(f"The cited result is for {model_name(head.model)}, not {model_name(claim.model)}.")
    offered = claim.accelerator
    if offered and chips_in(head.accelerator or "") & _FAMILIES.get(chip_name(offered).casefold(), set()):
        offered = head.accelerator
    other_chip = offered and (not same_chip(offered, head.accelerator) if head.accelerator else claim.accelerators)
    if other_chip or (None not in (claim.accelerators, head.accelerators) and claim.accelerators != head.accelerators):
        count = "" if claim.accelerators is None else f"{claim.accelerators:,}× "
        found.append(f"The cited result ran on {hardware(head)}, not {count}{offered or 'accelerators'}.")
    elif counts := claim.bare_counts - {head.accelerators, *(point.accelerators_used for point in cited.points)}:
        found.append(f"The cited result ran on {hardware(head)}, not on {min(counts):,} accelerators.")
    return found


def other_setup(claim: BidClaim, cited: Curve) -> Iterator[str]:
    """How the bid's name, precision or software contradicts the cited result's. Saying less is no contradiction."""
    name, chip = claim.cells.get("system", ""), cited.head.accelerator
    named = chips_in(name) if chip and not claim.accelerator else set()
    if named and not any(same_chip(one, chip) for one in named):
        yield f"The cited result ran on {hardware(cited.head)}; the bid calls its system {quoted(name)}."
    for field, agrees in (("precision", _same_precision), ("software", _same_software)):
        published = list(dict.fromkeys(filter(None, (getattr(point, field) for point in cited.points))))
        if (
            published
            and (given := claim.cells.get(field))
            and not agrees(given.casefold(), " ".join(published).casefold())
        ):
            yield f"The cited result's {field} is {listed(published, 'or')}; the bid says {quoted(given)}."


def _same_precision(given: str, published: str) -> bool:
    """FP4 may be NVFP4, and MXFP4 is not. What follows a bracket or a comma is about caches and exceptions."""
    weights = re.split(r"[(;,]", given)[0]
    ours, theirs = (
        _FORMAT.findall(text.replace("bfloat", "bf").replace("float", "fp")) for text in (weights, published)
    )
    if not ours:
        return given in published
    return all(
        any(one[1:] == other[1:] and (one[0] == other[0] or "" in (one[0], other[0])) for other in theirs)
        for one in ours
    )


def _same_software(given: str, published: str) -> bool:
    """Each name is among the published ones, and each version starts a published one, if any is published."""
    names = re.sub(r"[\W_]", "", published).replace("tensorrt", "trt")
    for word in re.split(r"[\s,;()/=]+|(?<=[a-z])[-+](?=v?\d+\.)", given):
        if re.match(r"v?\d", word):
            version = re.escape(word.removeprefix("v").removesuffix(".x").rstrip("."))
            if re.search(r"\d", published) and not re.search(rf"(?<![\d.]){version}(?!\d)", published):
                return False
        elif (name := re.sub(r"[\W_]", "", word).replace("tensorrt", "trt")) not in _NOT_A_NAME and name not in names:
            return False
    return True


def other_figures(claim: BidClaim, cited: Curve, percentile: int | None) -> list[str]:
    """A sentence for each point that the cited result has with other figures."""
    found = []
    for point in claim.points:
        runs = [Stated.of(one, percentile) for one in cited.steps if one.concurrency == point.concurrency]
        if runs and (pairs := min((_differences(point, run) for run in runs), key=len)):
            theirs = listed(f"{_SHOWN.get(name, amount)(true)} {_UNITS[name]}" for name, _, true in pairs)
            ours = listed(f"{exact(given)} {_UNITS[name]}" for name, given, _ in pairs)
            load = at_load(point.concurrency, cited.head.workload)
            found.append(f"At {load} the cited result has {theirs}; the bid says {ours}.")
    return found


def _differences(point: Stated, run: Stated) -> list[tuple[str, float, float]]:
    pairs = ((name, getattr(point, name), getattr(run, name)) for name in _UNITS)
    return [
        (name, given, true)
        for name, given, true in pairs
        if None not in (given, true)
        and (given != true if name == "accelerators_used" else not is_rounding(given, true))
    ]


def beyond(claim: BidClaim, cited: Curve) -> list[Stated]:
    """The bid's points at loads that the cited result lacks."""
    loads = {point.concurrency for point in cited.steps}
    return [point for point in claim.points if point.concurrency not in loads]


def in_seconds(points: Sequence[Stated]) -> Stated | None:
    """A point whose first token is too quick to be in milliseconds."""
    return next((point for point in points if point.ttft and point.ttft < _SURELY_SECONDS), None)


def contradictions(points: Sequence[Stated], accelerators: int | None, workload: str) -> Iterator[str]:
    seen: dict[tuple[int, int | None], Stated] = {}
    for point in points:
        load, tps, each = at_load(point.concurrency, workload), point.system_tps, point.interactivity
        if tps and each and tps > _ABOVE_THE_PRODUCT * point.concurrency * each:
            product = amount(point.concurrency * each)
            yield f"{load} at {exact(each)} tokens/s each make about {product} tokens/s, not {exact(tps)}."
        if point.ttft and point.response and point.response * 1000 < point.ttft:
            yield f"At {load} the whole reply ({exact(point.response)} s) ends before its first token."
        if accelerators is not None and (point.accelerators_used or 0) > accelerators:
            yield f"At {load} the bid uses {point.accelerators_used:,} accelerators, of a system's {accelerators:,}."
        if seen.setdefault((point.concurrency, point.accelerators_used), point) != point:
            yield f"The bid gives two sets of figures for {load}."


def too_good(
    points: Sequence[Stated], accelerators: int | None, peers: Sequence[Curve], percentile: int | None
) -> Iterator[str]:
    """Against results on the same chip, at the same load per accelerator. Between two points, the better counts."""
    published = [runs for peer in peers if (runs := _runs(peer, percentile))]
    for point in points:
        if not (count := point.accelerators_used or accelerators):
            continue
        sides = [_either_side(runs, point.concurrency, count) for runs in published]
        # Past a curve's end, nothing bears out more than its peak. Before its start, a system may be quicker.
        carried = [
            (run.system_tps or 0) * count / (run.accelerators_used or 1)
            for runs, (below, above) in zip(published, sides, strict=True)
            for run in ((*below, *above) if above else runs)
        ]
        timed = [run for below, above in sides if below for run in (*below, *above)]
        best = {
            "system_tps": max(carried, default=0),
            "interactivity": max((run.interactivity or 0 for run in timed), default=0),
            "ttft": min((run.ttft for run in timed if run.ttft), default=0),
        }
        better = [
            (name, given, top)
            for name, top in best.items()
            if top and (given := getattr(point, name))
            if (given < top * (2 - _TOO_GOOD) if name == "ttft" else given > top * _TOO_GOOD)
        ]
        if better:
            ours = listed(f"{exact(given)} {_UNITS[name]}" for name, given, _ in better)
            theirs = listed(f"{_SHOWN.get(name, amount)(top)} {_UNITS[name]}" for name, _, top in better)
            scaled = any(run.accelerators_used != count for runs in published for run in runs)
            note = f", scaled to {count:,} accelerators" if scaled else ""
            against = "the best published on that accelerator around that load is"
            if not any(above for _, above in sides):
                against = "the curves published on that accelerator end below that load, with at best"
            load = at_load(point.concurrency, peers[0].head.workload)
            yield f"At {load} the bid gives {ours}; {against} {theirs}{note}."


def _load_each(run: Stated) -> float:
    return run.concurrency / (run.accelerators_used or 1)


@lru_cache(maxsize=512)
def _runs(curve: Curve, percentile: int | None) -> list[Stated]:
    """By rising load per accelerator."""
    return sorted((Stated.of(one, percentile) for one in curve.steps if one.accelerators_used), key=_load_each)


def _either_side(runs: list[Stated], concurrency: int, count: int) -> tuple[list[Stated], list[Stated]]:
    below, above = (find(runs, concurrency / count, key=_load_each) for find in (bisect_right, bisect_left))
    return runs[:below][-1:], runs[above : above + 1]
