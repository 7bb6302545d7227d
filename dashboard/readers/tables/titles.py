"""What a table's headings and names say of a curve, where they can be read only one way."""

import re
from collections.abc import Sequence

from dashboard.results.descriptions import CHIP, chips_in
from dashboard.results.point import Point

_COUNT = r"(?<![\d.,])(\d{1,3}(?:,\d{3})+|\d{1,7}|\d{1,3}k)(?![\d.]\d|\d)"
_IN, _OUT = r"(?:isl|in|input|prompt)", r"(?:osl|out|output)"
_TOKENS, _IS, _AND = r"(?: tokens?)?", r"(?: len| length| tokens)?[ :=-]{0,3}", r"[ ,/;|-]{0,3}"
_LENGTHS = re.compile(
    rf"(?<![\w<>≤≥–-]){_COUNT}{_TOKENS} ?{_IN}{_TOKENS}{_AND}{_COUNT}{_TOKENS} ?{_OUT}\b"
    rf"|\b{_IN}{_IS}{_COUNT}{_TOKENS}{_AND}{_OUT}{_IS}{_COUNT}(?![\w–]|-\d)"
    rf"|\bisl ?/ ?osl{_IS}{_COUNT} ?/ ?{_COUNT}\b"
    r"|(?<![\w./])(\d{1,3}k)(\d{1,3}k)\b"
)
_HARDWARE = re.compile(rf"(?<![\w.,])([1-9]\d{{0,3}}) ?[x×] ?(?:NVIDIA |AMD |Instinct )*({CHIP})")
_SEVERAL = re.compile(r"\b(nodes?|replicas?|servers|each|per|vs|versus|prefill|decode|of)\b|\+|\d ?[x×] ?\(?\d", re.I)


def with_stated(curve: list[Point], titles: Sequence[str], file_name: str, heading: str | None = None) -> list[Point]:
    """Fills in what no row of the curve states. A system's own name gives no hardware, which is part of its ID.

    `heading` stands over its columns alone. The titles then speak of other systems' hardware too.
    """
    if not any(point.input_tokens_mean or point.output_tokens_mean for point in curve):
        stating = filter(None, map(_lengths, (curve[0].system or "", *reversed(titles), file_name)))
        if len(found := next(stating, set())) == 1:
            prompt, reply = found.pop()
            curve = [point._replace(input_tokens_mean=prompt, output_tokens_mean=reply) for point in curve]
    text = " / ".join(titles) if heading is None else heading
    head = curve[0]
    if (hardware := hardware_in(text)) and head.accelerators is None and (head.nodes or 1) == 1:
        count, chip = hardware
        if chip in (name := head.accelerator or chip):
            curve = [p._replace(accelerator=name, accelerators=count, accelerators_used=count) for p in curve]
    return curve


def hardware_in(text: str) -> tuple[int, str] | None:
    """The count and the chip, where the text speaks of nothing but "8x H200" or the like."""
    stated = {(int(count), chip) for count, chip in _HARDWARE.findall(text)}
    return stated.pop() if len(stated) == 1 and len(chips_in(text)) == 1 and not _SEVERAL.search(text) else None


def token_count(text: str) -> float | None:
    """Of a length that stands alone: "8k", "1,024 tokens"."""
    return _tokens(found[1]) if (found := re.fullmatch(_COUNT + _TOKENS, text.strip().lower())) else None


def without_lengths(text: str) -> str:
    return re.sub(_LENGTHS.pattern, " ", text, flags=re.IGNORECASE)


def _lengths(text: str) -> set[tuple[float, float]]:
    pairs = ([_tokens(count) for count in match if count] for match in _LENGTHS.findall(text.lower().replace("_", " ")))
    return {(prompt, reply) for prompt, reply in pairs if prompt and reply}


def _tokens(count: str) -> float:
    return float(count[:-1]) * 1024 if count.endswith("k") else float(count.replace(",", ""))
