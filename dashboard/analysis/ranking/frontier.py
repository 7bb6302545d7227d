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


def worse_steps(pairs: Sequence[XY], *, higher_is_better: bool) -> list[XY]:
    """Corners of the line over concurrency: between two points it shows the worse of the two."""
    worse = min if higher_is_better else max
    corners: list[XY] = []
    for x, y in pairs:
        if corners:
            last_x, last_y = corners[-1]
            corners.append((x, last_y) if worse(last_y, y) == last_y else (last_x, y))
        corners.append((x, y))
    return corners
