"""Numbers as people type them."""

import math
import re

_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_GROUPED_WITH_POINTS = re.compile(r"[1-9]\d{0,2}((\.\d{3}){2,}(,\d*)?|\.\d{3},\d+)")
_SPACED = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_PLAIN = re.compile(r"(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)


def typed_number(text: str) -> float:
    """Read "1,500", "1 500", "1.500,5" or "0,4". The page writes 1,500 for thousands, so it reads that way."""
    body = _SPACED.sub("", text.strip()).replace("−", "-")
    sign = -1 if body.startswith("-") else 1
    body = body[1:] if body.startswith(("+", "-")) else body
    if _GROUPED.fullmatch(body):
        body = body.replace(",", "")
    elif _GROUPED_WITH_POINTS.fullmatch(body):
        body = body.replace(".", "")
    body = body.replace(",", ".")
    if not _PLAIN.fullmatch(body) or not math.isfinite(value := float(body)):
        raise ValueError("is not a number")
    return sign * value
