"""The cheapest combination of fleets, with or without a cap on their power."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from dashboard.analysis.curves import Floats, Indices
from dashboard.analysis.plan.order import Options, Outlays

Chosen = tuple[Options, int]
CAP_SLACK = 1e-9  # 0.1 + 0.2 kW keep a cap of 0.3


class Frontier(NamedTuple):
    """Plans for the same applications, cheapest first, each with less power than the one before."""

    outlay: Outlays
    power_kw: Floats
    parts: Callable[[int], Sequence["tuple[Frontier, int]"]]  # the plans that one was made of
    options: tuple[Options, Indices] | None = None  # where it is a single fleet

    def cheapest(self) -> list[Chosen] | None:
        if not len(self.outlay):
            return None
        chosen, pending = [], [(self, 0)]
        while pending:
            frontier, place = pending.pop()
            if frontier.options:
                chosen.append((frontier.options[0], int(frontier.options[1][place])))
            pending += frontier.parts(place)
        return chosen


class Search:
    """Combines frontiers. Without a cap, power does not count, and each holds one plan."""

    def __init__(self, cap: float | None) -> None:
        self._cap = cap
        self.lacked_a_figure = False  # whether some fleet could not be tried, for want of its price or its kW

    def of(self, options: Options) -> Frontier:
        """A fleet without a power figure cannot be shown to keep a cap."""
        if self._cap is None:
            kept = np.arange(min(1, len(options.outlay)))
            return Frontier(options.outlay[kept], np.zeros(len(kept)), lambda _: (), (options, kept))
        self.lacked_a_figure |= options.unpriced or bool(np.isnan(options.power_kw).any())
        kept = self._worth_keeping(options.outlay, options.power_kw)
        return Frontier(options.outlay[kept], options.power_kw[kept], lambda _: (), (options, kept))

    def all_of(self, frontiers: Iterable[Frontier]) -> Frontier:
        return reduce(self.both, frontiers, Frontier(np.zeros(1, dtype=complex), np.zeros(1), lambda _: ()))

    def both(self, one: Frontier, other: Frontier) -> Frontier:
        outlay, power = (
            np.add.outer(one.outlay, other.outlay).ravel(),
            np.add.outer(one.power_kw, other.power_kw).ravel(),
        )
        kept, width = self._worth_keeping(outlay, power), len(other.outlay)
        return Frontier(outlay[kept], power[kept], lambda at: ((one, kept[at] // width), (other, kept[at] % width)))

    def any_of(self, frontiers: Sequence[Frontier]) -> Frontier:
        """Of equals, the earlier wins."""
        outlay = np.concatenate([one.outlay for one in frontiers])
        power = np.concatenate([one.power_kw for one in frontiers])
        kept, starts = self._worth_keeping(outlay, power), np.cumsum([0, *(len(one.outlay) for one in frontiers)])

        def parts(at: int) -> list[tuple[Frontier, int]]:
            which = int(np.searchsorted(starts, kept[at], "right")) - 1
            return [(frontiers[which], int(kept[at] - starts[which]))]

        return Frontier(outlay[kept], power[kept], parts)

    def _worth_keeping(self, outlay: Outlays, power: Floats) -> Indices:
        within = np.arange(len(power)) if self._cap is None else np.flatnonzero(power <= self._cap * (1 + CAP_SLACK))
        order = within[np.argsort(outlay[within].round(6), kind="stable")]
        least_before = np.minimum.accumulate(np.concatenate([[np.inf], power[order]]))[:-1]
        kept: Indices = order[power[order] < least_before]
        return kept
