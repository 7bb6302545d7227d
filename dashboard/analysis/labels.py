"""A curve's label: submitter, accelerator count and accelerator. Marketing names mislead, so they only stand in."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from dashboard.results.point import OWN_PREFIX, Point
from dashboard.results.text import counted

_MAKER_OR_KIND = re.compile(r"\b(NVIDIA|AMD|Intel|Google|AWS|Instinct|GPU|CPU|Processor)\b", re.IGNORECASE)
_VARIANT = re.compile(r"[- ](SXM|PCIe|NPS\d|\d+ ?GB|\d+W)[^+]*?(?= \+|$)", re.IGNORECASE)
_LENGTHS = re.compile(r"\d+ in / \d+ out")
_MADE_UP_IDS = (OWN_PREFIX, "local-", "bid-")  # unlike a result ID, these mean nothing to a reader
_TIE_BREAKERS: tuple[Callable[[Point], str | None], ...] = (
    lambda point: point.round and f"v{point.round}",
    lambda point: point.framework,
    lambda point: point.precision,
    lambda point: _lengths(point) if _set_up(point) else point.system,
    lambda point: point.configuration if point.source_kind == "other" else None,
    lambda point: _lengths(point) if point.source_kind == "other" else None,
    lambda point: None if point.curve_id.startswith(_MADE_UP_IDS) else point.curve_id,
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
    elif point.accelerators and not point.accelerator:
        return counted(point.accelerators, "accelerator")
    else:
        count, name = point.accelerators, point.accelerator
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
    return _numbered(names, heads, taken)


def _lengths(point: Point) -> str | None:
    sides = (("in", point.input_tokens_mean), ("out", point.output_tokens_mean))
    return ", ".join(f"{tokens:,.0f} tokens {way}" for way, tokens in sides if tokens) or None


def _numbered(names: list[str], heads: Sequence[Point], taken: Sequence[str]) -> list[str]:
    """Own curves count in the order that they came, and others by ID, so that a catalogue's row order never matters."""
    numbered, used, last = list(names), {*names, *taken}, dict.fromkeys(taken, 1)
    order = ["" if head.curve_id.startswith(OWN_PREFIX) else head.curve_id for head in heads]
    for index in sorted(range(len(names)), key=order.__getitem__):
        name = names[index]
        if name not in last:
            last[name] = 1
            continue
        while numbered[index] in used:
            last[name] += 1
            numbered[index] = f"{name} ({last[name]})"
        used.add(numbered[index])
    return numbered


def plain_label(head: Point) -> str:
    if head.curve_id.startswith(OWN_PREFIX):
        return _set_up(head) or _with_hardware(head.system or head.organization or "Your curve", head)
    return published_label(head)


def _set_up(head: Point) -> str | None:
    """ "8× B200 · trt, FP4, TP8", for a name that the reader of InferenceX's runs made of chip, count and lengths."""
    chip, *parts = (head.system or "").split(", ")
    count = counted(head.accelerators or 0, "GPU")
    if head.source_format != "InferenceX" or chip != head.accelerator or count not in parts:
        return None
    rest = ", ".join(part for part in parts if part != count and not _LENGTHS.fullmatch(part))
    return " · ".join(filter(None, (hardware(head), rest)))


def _with_hardware(name: str, head: Point) -> str:
    parts = hardware(head)
    return f"{name} · {parts}" if parts and _squeezed(parts) not in _squeezed(name) else name


def _squeezed(text: str) -> str:
    """So that "Acme 8x B200" is seen to name "8× B200" already."""
    return re.sub(r"[\W_]|(?<=\d)x", "", _MAKER_OR_KIND.sub("", text).casefold())


def published_label(head: Point) -> str:
    if not head.organization:
        return _with_hardware(head.system or "Unnamed system", head)
    return " · ".join(filter(None, (head.organization, hardware(head) or head.system)))
