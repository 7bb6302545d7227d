"""A curve's label: submitter, accelerator count and accelerator. Marketing names mislead, so they only stand in."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from dashboard.results.point import OWN_PREFIX, Point

_MAKER_OR_KIND = re.compile(r"\b(NVIDIA|AMD|Intel|Google|AWS|Instinct|GPU|CPU|Processor)\b", re.IGNORECASE)
_VARIANT = re.compile(r"[- ](SXM|PCIe|NPS\d|\d+ ?GB|\d+W)[^+]*?(?= \+|$)", re.IGNORECASE)
_TIE_BREAKERS: tuple[Callable[[Point], str | None], ...] = (
    lambda point: point.round and f"v{point.round}",
    lambda point: point.framework,
    lambda point: point.precision,
    lambda point: point.system,
    lambda point: point.curve_id,
)


@lru_cache(maxsize=1024)
def chip_name(name: str) -> str:
    """The chip without maker or variant: "NVIDIA H200-SXM-141GB" is "H200"."""
    return " ".join(_VARIANT.sub("", _MAKER_OR_KIND.sub("", name).strip()).split()) or name


def without_maker(name: str) -> str:
    return _MAKER_OR_KIND.sub("", name)


def hardware(point: Point) -> str | None:
    name: str | None
    if point.accelerators == 0:
        if not point.cpu:
            return "CPU only"
        count, name = point.cpus, point.cpu
    else:
        count, name = point.accelerators, point.accelerator or ("accelerator" if point.accelerators else None)
    return name and (f"{count:,}× " if count else "") + chip_name(name)


def labels(heads: Sequence[Point], taken: Sequence[str] = ()) -> list[str]:
    """One label per curve, lengthened only where two would read the same."""
    names = [plain_label(head) for head in heads]
    for detail in _TIE_BREAKERS:
        uses = Counter([*names, *taken])
        details: dict[str, set[str | None]] = {name: {None} for name in taken}
        for name, head in zip(names, heads, strict=True):
            details.setdefault(name, set()).add(detail(head))
        names = [
            f"{name} · {detail(head)}" if uses[name] > 1 and len(details[name]) > 1 and detail(head) else name
            for name, head in zip(names, heads, strict=True)
        ]
    return names


def plain_label(head: Point) -> str:
    if head.curve_id.startswith(OWN_PREFIX):
        return _with_hardware(head.system or head.organization or "Your curve", head)
    return published_label(head)


def _with_hardware(name: str, head: Point) -> str:
    parts = hardware(head)
    return f"{name} · {parts}" if parts and _squeezed(parts) not in _squeezed(name) else name


def _squeezed(text: str) -> str:
    """So that "Acme 8x B200" is seen to name "8× B200" already."""
    return re.sub(r"[\W_]|(?<=\d)x", "", _MAKER_OR_KIND.sub("", text).casefold())


def published_label(head: Point) -> str:
    if not head.organization:
        return _with_hardware(head.system or head.curve_id, head)
    return " · ".join(filter(None, (head.organization, hardware(head) or head.system)))
