"""The cheapest combination of fleets, with or without a cap on their power."""

import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from dashboard.analysis.curves import Flags, Floats, Indices
from dashboard.analysis.plan.order import Options, Outlays

Chosen = tuple[Options, int]
CAP_SLACK = 1e-9  # 0.1 + 0.2 kW keep a cap of 0.3
_PRICES_PER_KW = np.geomspace(1e-6, 1e9, 2**14)
_MOST_PLANS_HELD = 250_000  # over all applications, which bounds the time of a search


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

    def __init__(self, cap: float | None, applications: int) -> None:
        self._cap, self._most = cap, _MOST_PLANS_HELD // max(1, applications)
        self.exact = True  # until a frontier has to be thinned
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

    def cheapest_of_all(self, frontiers: Sequence[Frontier]) -> Frontier:
        """`all_of` for a whole purchase, which drops the partial plans that cannot end up the cheapest.

        With a price on each kW, every part has a least cost. A plan that keeps the cap bounds how far the cheapest
        one can lie above their sum.
        """
        if self._cap is None or not all(len(one.outlay) for one in frontiers):
            return self.all_of(frontiers)
        priced = any(one.outlay.real.any() for one in frontiers)

        def charged(outlay: Outlays, power: Floats, per_kw: float) -> Floats:
            return (outlay.real if priced else outlay.imag) + per_kw * power

        def spare_kw(per_kw: float) -> float:
            taken = (one.power_kw[charged(one.outlay, one.power_kw, per_kw).argmin()] for one in frontiers)
            return float((self._cap or 0) - sum(taken))

        place = bisect.bisect_left(_PRICES_PER_KW, 0.0, key=spare_kw)
        if place == len(_PRICES_PER_KW):
            return self.all_of(frontiers)
        per_kw = float(_PRICES_PER_KW[place])
        found, most = self.all_of([]), per_kw * spare_kw(per_kw)
        for one in frontiers:
            most += charged(one.outlay, one.power_kw, per_kw).min()
            bound = most * (1 + 1e-8) + 1e-6
            found = self.both(found, one, lambda outlay, power, bound=bound: charged(outlay, power, per_kw) <= bound)
        return found

    def both(self, one: Frontier, other: Frontier, hopeful: Callable[..., Flags] | None = None) -> Frontier:
        outlay, power = (
            np.add.outer(one.outlay, other.outlay).ravel(),
            np.add.outer(one.power_kw, other.power_kw).ravel(),
        )
        tried = np.flatnonzero(hopeful(outlay, power)) if hopeful else np.arange(len(power))
        kept, width = tried[self._worth_keeping(outlay[tried], power[tried])], len(other.outlay)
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
        if len(kept) > self._most:
            # The plan with least power stays, so one that keeps the cap is still found if there is any.
            kept, self.exact = kept[np.linspace(0, len(kept) - 1, self._most).round().astype(int)], False
        return kept
