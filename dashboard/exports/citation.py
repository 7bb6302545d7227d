"""Where an answer's figures come from."""

from collections.abc import Sequence

from dashboard.analysis.capacity import Answer
from dashboard.analysis.curves import Curve
from dashboard.analysis.selection import round_name
from dashboard.results.metrics import basis_text
from dashboard.results.text import listed


def footnote(answer: Answer, curves: Sequence[Curve]) -> list[str]:
    """The source note for these curves, a paragraph per item."""
    sources: dict[str, list[str]] = {}
    for curve in curves:
        head = curve.head
        retrieved = head.retrieved and f"Retrieved {head.retrieved} from {head.source_url or 'a local copy'}."
        status = f"{head.status.capitalize()}: {head.status_basis or 'no basis recorded'}."
        source = " ".join(filter(None, (status, retrieved, head.obtained and f"Figures: {head.obtained}.")))
        sources.setdefault(source, []).append(f"{curve.label} ({head.result_id or 'no result ID'})")
    bases = sorted({basis_text(curve.head.interactivity_basis) for curve in curves})
    return [
        f"MLPerf® Endpoints, {round_name(answer.selection.round)}, {answer.model_name}, {answer.selection.workload}. "
        f"Whole-run figures; interactivity is {listed(bases, 'or')}.",
        *(f"{'; '.join(names)}. {source}" for source, names in sources.items()),
        "MLPerf is a trademark of MLCommons Association, which does not endorse this page.",
    ]
