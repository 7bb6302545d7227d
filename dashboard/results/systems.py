"""A system is a submitter's machine, whatever model ran on it."""

import hashlib
import re
from functools import lru_cache

from dashboard.results.point import OWN_PREFIX, Point

_LONGEST_SLUG = 60


def system_id(head: Point) -> str:
    """The same for curves with the same submitter, system name, accelerator and count. Saved quotes name it."""
    if head.curve_id.startswith(OWN_PREFIX) or not (head.organization or head.system):
        # Nothing says that two of these are one machine, and correcting their details must not lose their quotes.
        return head.curve_id
    return _id_of(head.organization, head.system, head.accelerator, head.accelerators)


@lru_cache(maxsize=16_384)
def _id_of(organization: str | None, system: str | None, accelerator: str | None, count: int | None) -> str:
    parts = [" ".join(str(part).casefold().split()) for part in (organization or "", system or "", accelerator, count)]
    slug = re.sub(r"[^a-z0-9]+", "-", " ".join(parts[:2]))[:_LONGEST_SLUG].strip("-")
    return f"{slug or 'system'}-{hashlib.sha256(chr(0).join(parts).encode()).hexdigest()[:6]}"
