"""A figure against a promised one, with a margin in percent."""

_DECIMALS = 7  # beyond these, a difference is the arithmetic's own


def is_short(ours: float, theirs: float, margin: float) -> bool:
    return round(100 * ours / theirs + margin, _DECIMALS) < 100


def difference(ours: float, theirs: float, margin: float) -> str:
    """To the nearest tenth, with more digits only where that would lie on the wrong side of the margin."""
    percent, short = 100 * (ours / theirs - 1), is_short(ours, theirs, margin)
    decimals = next((at for at in range(1, _DECIMALS) if (round(percent, at) < -margin) == short), _DECIMALS)
    return f"{percent:+,.{decimals}f}%".replace("-", "−") if round(percent, decimals) else "0.0%"
