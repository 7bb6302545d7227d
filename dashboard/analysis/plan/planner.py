"""Which alternatives count, which applications share, and on what: the search over a whole purchase."""

import itertools
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.bids.offer import BidSelection
from dashboard.analysis.plan.frontier import Chosen, Frontier, Search
from dashboard.analysis.plan.order import Options
from dashboard.analysis.plan.sharing import Group, Pool

_MOST_COMBINATIONS = 64  # of alternatives, each tried with sharing


class BestFound(NamedTuple):
    chosen: list[Chosen] | None  # None if no plan keeps the cap
    exhaustive: bool  # every plan was tried, as far as prices and power figures go
    lacked_a_figure: bool


def choices(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The applications of which one counts. One without alternatives is a list of one."""
    found: dict[object, list[Entry]] = {}
    for entry in entries:
        found.setdefault((entry.application.choice or "").casefold() or entry, []).append(entry)
    return list(found.values())


def contenders(alternatives: Sequence[Entry]) -> list[Entry]:
    """The buyer's pick, else those that can be compared: a missing price is never the cheapest."""
    picked = [entry for entry in alternatives if entry.application.picked][:1]
    served = [entry for entry in alternatives if entry.best]
    priced = [entry for entry in served if entry.sizing and entry.sizing.by_cost]
    return picked or priced or served or [alternatives[0]]


class Planner:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._slots = [slot for slot in map(contenders, choices(entries)) if slot[0].best]
        pooled: dict[object, list[Entry]] = {}
        for entry in itertools.chain(*self._slots):
            assert entry.sizing
            selection = entry.sizing.selection
            key = (entry.query.model, selection.round, selection.workload_key, entry.sizing.by_cost)
            # A bid's price and quantity hold for its own lot, so lots never share.
            pooled.setdefault(entry if isinstance(selection, BidSelection) else key, []).append(entry)
        self._pools = [Pool(some) for some in pooled.values()]
        self._places = {entry: (pool, at) for pool in self._pools for at, entry in enumerate(pool.entries)}
        self._grouped = cache(Pool.grouped)

    def options(self, entries: Sequence[Entry]) -> Options:
        """For one fleet that serves all of these, which are of one pool."""
        return self._places[entries[0]][0].options(tuple(sorted(self._places[entry][1] for entry in entries)))

    def cheapest(self, *, share: bool, cap: float | None = None) -> BestFound:
        search = Search(cap, len(self._places))
        alone = {entry: search.of(self.options([entry])) for entry in self._places}
        # It comes first, so that fleets are shared only where that saves.
        plans = [search.cheapest_of_all([search.any_of([alone[entry] for entry in slot]) for slot in self._slots])]
        exhaustive = True

        @cache
        def together(pool: Pool, group: Group) -> Frontier:
            return search.of(pool.options(group))

        @cache
        def split(pool: Pool, members: Group) -> Frontier:
            if len(members) < 2:
                return search.all_of(alone[pool.entries[one]] for one in members)
            if not pool.is_small:
                return search.all_of(
                    search.any_of([search.all_of(alone[pool.entries[one]] for one in group), together(pool, group)])
                    for group in self._grouped(pool, members)
                )
            first, *others = members
            ways = []
            for partners in (some for size in range(len(members)) for some in itertools.combinations(others, size)):
                rest = tuple(one for one in others if one not in partners)
                ways.append(search.both(together(pool, (first, *partners)), split(pool, rest)))
            return search.any_of(ways)

        if share and (pools := [pool for pool in self._pools if len(pool.entries) > 1]):
            slots, count = self._slots, math.prod(map(len, self._slots))
            exhaustive = all(pool.is_small for pool in pools) and count <= _MOST_COMBINATIONS
            if not exhaustive:
                slots = [[min(slot, key=lambda entry: _in_order(self.options([entry]).least))] for slot in slots]
            for counted in map(set, itertools.product(*slots)):
                members = ([at for at, one in enumerate(pool.entries) if one in counted] for pool in self._pools)
                plans.append(search.all_of(map(split, self._pools, map(tuple, members))))
        chosen = search.any_of(plans).cheapest()
        return BestFound(chosen, exhaustive and (search.exact or chosen is None), search.lacked_a_figure)


def _in_order(outlay: complex) -> tuple[float, float]:
    return outlay.real, outlay.imag
