"""The official step curve."""

from collections.abc import Sequence

XY = tuple[float, float]
_STUB = 0.06  # how far the line runs on to the left of the slowest point, as a share of its speed


def frontier(pairs: Sequence[XY]) -> list[XY]:
    """The pairs that no other matches on both axes and beats on one, by ascending x. Higher is better on both."""
    kept: list[XY] = []
    for x, y in sorted(pairs, reverse=True):
        if not kept or y > kept[-1][1]:
            kept.append((x, y))
    return sorted(kept)


def falling_steps(pairs: Sequence[XY]) -> list[XY]:
    """Corners of the line over speed: drop, then run right, so no speed is shown more than was measured at it."""
    best = frontier(pairs)
    corners: list[XY] = []
    for x, y in best:
        corners += [(corners[-1][0] if corners else x * (1 - _STUB), y), (x, y)]
    return corners


def holding_steps(pairs: Sequence[XY]) -> list[XY]:
    """Corners of the line over concurrency: each value holds until the next measured point."""
    corners: list[XY] = []
    for x, y in pairs:
        corners += [(x, corners[-1][1]), (x, y)] if corners else [(x, y)]
    return corners
