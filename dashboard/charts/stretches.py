"""The main chart's step line, split into the stretch that meets the limits which no axis shows, and the rest."""

from collections.abc import Sequence

from dashboard.analysis.ranking.frontier import XY, falling_steps, frontier
from dashboard.charts.spec import Mark


def stretches(marks: Sequence[Mark], *, right_is_better: bool) -> tuple[list[XY], list[list[XY]]]:
    """The steps of the marks that are not faded, and the stretches where faded ones stand above those."""
    # A wait is drawn as the mirror image of a speed.
    measured = {mark.x if right_is_better else 1 / mark.x: mark.x for mark in marks}
    mirrored = [((mark.x if right_is_better else 1 / mark.x, mark.y), mark.faded) for mark in marks]
    passing = [pair for pair, faded in mirrored if not faded]
    best = frontier([pair for pair, _ in mirrored])
    whole, solid = falling_steps(best), falling_steps(passing)
    if solid and solid[1] in best:
        solid[0] = whole[2 * best.index(solid[1])]

    faded: list[list[XY]] = []
    for place, pair in enumerate(best):
        if pair in passing:
            continue
        if place and best[place - 1] not in passing:
            faded[-1] += whole[2 * place + 1 : 2 * place + 3]
        else:
            faded.append(whole[max(0, 2 * place - 1) : 2 * place + 3])

    def restored(line: Sequence[XY]) -> list[XY]:
        return [(measured.get(x, x if right_is_better else 1 / x), y) for x, y in line]

    return restored(solid), [restored(line) for line in faded]
