"""The only door to MLCommons' `submission_checker`. It is slow to import, and raises on odd input."""

from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dashboard.readers.documents import Fields, Unreadable, whole
from dashboard.readers.mlperf.findings import Span

_REQUIRED_REGIONS = {"low_concurrency": "Low", "med_concurrency": "Medium", "high_concurrency": "High"}


class Remark(NamedTuple):
    """One error or warning. Its path and message may show where the submission lies."""

    severity: Literal["error", "warning"]
    rule: str
    title: str
    message: str
    path: Path | None = None
    section: str = ""
    fix: str = ""


class ConcurrencyRange(NamedTuple):
    name: str
    start: int
    end: int
    concurrencies: list[int]  # those that count towards it
    required: bool = True


def version() -> str:
    return metadata.version("endpoints-submission-cli")


def run(submission: Path) -> list[Remark]:
    """The errors and warnings for a folder that holds `results/`. A crash is one of the errors."""
    import submission_checker

    def without_our_paths(text: str) -> str:
        return text.replace(str(Path(submission_checker.__file__).parent.parent), "")

    try:
        report = submission_checker.SubmissionChecker(submission).run()
    except Exception as error:
        cause = without_our_paths(str(error).partition("\n")[0])
        message = f"It stopped with {type(error).__name__} ({cause}), so no rule is known to be met."
        fix = "Look for a file that is not UTF-8, or a field of the wrong type, such as text in place of a number."
        return [Remark("error", "checker-crash", "The checker could not finish", message, fix=fix)]
    return [
        Remark(r.severity.value, r.rule, r.title, without_our_paths(r.message), r.path, r.spec_ref, r.fix or "")
        for r in (*report.errors, *report.warnings)
    ]


def span_of(system: Fields, concurrencies: Sequence[int]) -> Span | None:
    """C_max as a system description declares it, and C_min as the checker takes it."""
    from submission_checker.models.regions import ULTRA_LOW_CONCURRENCY_MAX

    c_max, declared = whole(system.get("max_supported_concurrency")), whole(system.get("c_min_override"))
    if not (c_max and concurrencies):
        return None
    return Span(c_max, declared or min(*concurrencies, ULTRA_LOW_CONCURRENCY_MAX), bool(declared))


def concurrency_ranges(span: Span, concurrencies: Sequence[int]) -> list[ConcurrencyRange]:
    """The official regions in order, the margin last. Raises Unreadable if the span allows none."""
    from submission_checker.models.regions import classify_concurrency, compute_regions

    try:
        official = compute_regions(span.c_max, span.c_min, c_min_overridden=span.c_min_declared)
    except ValueError as error:
        cause = f"C_max must be above 32 and C_min from 1 to 32, but they are {span.c_max:,} and {span.c_min:,}"
        raise Unreadable(cause) from error

    def region(key: str, name: str) -> ConcurrencyRange:
        bounds, inside = getattr(official, key), [c for c in concurrencies if classify_concurrency(c, official) == key]
        return ConcurrencyRange(name, bounds.start, bounds.end, inside, required=key in _REQUIRED_REGIONS)

    lowest = official.ultra_low_concurrency
    return [
        ConcurrencyRange("Ultra low", lowest.start, lowest.end, list(filter(lowest.contains, concurrencies))),
        *(region(key, name) for key, name in _REQUIRED_REGIONS.items()),
        region("margin", "Margin"),
    ]


def point_power(power: Fields, point: Fields, system: Fields) -> dict[str, Any]:
    """The power columns of one point, by the official arithmetic."""
    from submission_checker.power_summary import derive_point_power

    try:
        derived = derive_point_power(power, point, system, {})
    except Exception as error:
        raise Unreadable(f"the official checker could not derive power ({type(error).__name__})") from error
    if not derived["point_power_kw"]:
        raise Unreadable("gives no power figure: " + ("; ".join(derived["problems"]) or "the total is 0 kW"))
    return {
        "power_kw": derived["point_power_kw"],
        "system_power_kw": derived["provisioned_power_kw"],
        "power_estimated": derived["mlc_estimated_power"],
    }
