"""The load that each candidate fleet would run at, and what was measured either side of it."""

from typing import Literal, NamedTuple

import numpy as np

from dashboard.analysis.curves import Flags, Floats, Indices
from dashboard.analysis.ranking.scoring import Scores

Verdict = Literal["meets", "unsure", "dropped"]
DECIMALS = 6  # a load this close to a measured one is that load
_WHOLE_DEMAND = 1e6  # large enough for DECIMALS to keep the loads of a large fleet apart


class Running(NamedTuple):
    """What each working system of a fleet carries."""

    load: float  # concurrency, or tokens/s where tokens decide the fleet
    by_tokens: bool
    full: float  # as a share of the point that sized the fleet
    sides: tuple[int, ...]  # places in the scores, lower first; one if the load was measured or is below them all
    verdict: Verdict


class Together(NamedTuple):
    """Several demands at once, for each point of the scores."""

    need: Floats  # in systems, without headroom
    qualifies: Flags  # under all their limits
    by_tokens: bool  # none of them counts users


class AtLoad:
    """One entry for each point of the scores, as if that point sized the fleet."""

    def __init__(self, scores: Scores, working: Floats, together: Together | None = None) -> None:
        query, self._scores = scores.query, scores
        self._qualifies = together.qualifies if together else scores.qualifies
        self._below, self._above = np.full((2, len(working)), -1)
        if together:
            # Users and tokens have no common unit, so points are ordered by how much of the whole demand they carry.
            self._by_tokens = np.full(len(working), together.by_tokens)
            self._carries = _WHOLE_DEMAND / together.need
            self._load = np.minimum(_WHOLE_DEMAND / working, self._carries)
            axes = [(self._carries, scores.online)]
        else:
            in_flight, tokens = (query.users or 0) * query.requests_per_user, query.tokens_per_s or 0
            self._by_tokens = tokens / scores.tps > in_flight / scores.concurrency
            self._carries = np.where(self._by_tokens, scores.tps, scores.concurrency)
            self._load = np.minimum(np.where(self._by_tokens, tokens, in_flight) / working, self._carries)
            axes = [(scores.concurrency, ~self._by_tokens), (scores.tps, self._by_tokens)]
        for axis, decides in axes:
            if (points := np.flatnonzero(decides & scores.online)).size:
                self._below[points], self._above[points] = self._either_side(axis, points)

    def _either_side(self, axis: Floats, points: Indices) -> tuple[Indices, Indices]:
        # Complex numbers sort by their real part first, so one search serves every curve.
        owners, online = self._scores.selection.owners, np.flatnonzero(self._scores.online)
        keys = owners[online] + 1j * axis[online].round(DECIMALS)
        order = np.argsort(keys, kind="stable")
        keys, online = keys[order], online[order]
        wanted = owners[points] + 1j * self._load[points].round(DECIMALS)
        lower = np.searchsorted(keys, wanted, "right") - 1
        upper = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where((lower >= 0) & (owners[online[lower]] == owners[points]), online[lower], -1), online[upper]

    def kept(self, qualifies: Flags) -> Flags:
        """The qualifying points whose fleets the measurements do not rule out."""
        kept: Flags = qualifies & ((self._below < 0) | qualifies[self._below] | qualifies[self._above])
        return kept

    def all_meet(self, points: Indices) -> bool:
        """Whether none of these points' fleets is in doubt."""
        qualifies, below = self._qualifies, self._below[points]
        return bool((qualifies[self._above[points]] & ((below < 0) | qualifies[below])).all())

    def sides(self, at: int) -> tuple[int, ...]:
        return tuple(dict.fromkeys(int(side) for side in (self._below[at], self._above[at]) if side >= 0))

    def running(self, at: int) -> Running:
        sides, load = self.sides(at), float(self._load[at])
        met = [self._qualifies[side] for side in sides]
        verdict: Verdict = "meets" if all(met) else "unsure" if any(met) or self._below[at] < 0 else "dropped"
        by_tokens, carries = bool(self._by_tokens[at]), float(self._carries[at])
        in_its_unit = float((self._scores.tps if by_tokens else self._scores.concurrency)[at]) / carries
        return Running(load * in_its_unit, by_tokens, load / carries, sides, verdict)
