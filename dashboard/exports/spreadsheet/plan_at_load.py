"""The verdict at a fleet's load, as a formula."""

from itertools import groupby

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.at_load import DECIMALS
from dashboard.analysis.plan.sizing import Sizing


def verdict_formula(sizing: Sizing, curve: Curve, load: str, *, by_tokens: bool) -> str:
    """A load is dropped within a run of points that miss the limits, and unsure from there to the next that meets."""
    scores, (start, stop) = sizing.scores, sizing.selection.starts[sizing.selection.positions[curve.id] :][:2]
    axis = (scores.tps if by_tokens else scores.concurrency)[start:stop].round(DECIMALS).tolist()
    flags = zip(axis, scores.qualifies[start:stop].tolist(), scores.online[start:stop].tolist(), strict=True)
    points = sorted(((at, meets) for at, meets, online in flags if online), key=lambda point: point[0])
    runs = [(meets, [at for at, _ in run]) for meets, run in groupby(points, key=lambda point: point[1])]
    tests: dict[bool, list[str]] = {True: ["FALSE"], False: ["FALSE"]}
    for index, (meets, run) in enumerate(runs):
        tests[meets].append(f"AND({load}>={0 if meets and index == 0 else run[0]},{load}<={run[-1]})")
    met, missed = (f"OR({','.join(tests[meets])})" for meets in (True, False))
    return f'IF({met}={missed},"unsure",IF({met},"meets","dropped"))'
