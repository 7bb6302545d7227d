"""What the buyer asked for, and what the view leaves out, in words."""

from dashboard.analysis.query.parameters import DEFAULTS
from dashboard.analysis.query.selection import FILTERS
from dashboard.analysis.ranking import wording
from dashboard.exports.job import Job
from dashboard.results.metrics import THROUGHPUT, concurrency_unit, exact
from dashboard.results.text import counted, listed, plural


def demand_in_full(job: Job) -> str | None:
    """ "5,000 users at the same moment, plus 20% headroom"."""
    query, parts = job.query, []
    if query.users:
        each = query.requests_per_user
        load = f" ({exact(each)} {concurrency_unit(job.answer.selection.workload, each)} each)"
        parts.append(f"{exact(query.users)} {plural('user', query.users)} at the same moment{load}")
    if query.tokens_per_s:
        parts.append(f"{exact(query.tokens_per_s)} output {THROUGHPUT.unit}")
    headroom = f", plus {exact(query.headroom)}% headroom" if query.headroom else ""
    return listed(parts) + headroom if parts else None


def requirement_sentences(job: Job) -> str:
    query, wanted = job.query, demand_in_full(job)
    sentences = [
        f"{job.answer.model_name or 'Any model'}, with {wording.requirement(query)}.",
        f"Demand: {wanted}." if wanted else "",
        f"Purchase by {query.purchase_by}." if query.purchase_by else "",
        f"Ranked by {job.answer.metric.unit}." if not (job.answer.ranking.is_throughput or job.is_request) else "",
    ]
    return " ".join(filter(None, sentences))


def filters(job: Job) -> list[tuple[str, str]]:
    """Review status, which is always filtered, and every other filter that is set."""
    found = []
    for name, rule in FILTERS.items():
        if (keys := getattr(job.query, name)) != DEFAULTS[name] or name == "status":
            labels = {} if rule.choices else {option.key: option.label for option in job.shown.selection.options[name]}
            found.append((rule.title, listed((labels.get(key, key) for key in keys), "or") or "none"))
    return found


def omissions(job: Job) -> list[str]:
    """A reader must know that the ranking is not of every result."""
    excluded = job.shown.selection.excluded
    causes = {name for _, by in excluded for name in by}
    reasons = [rule.title.lower() for name, rule in FILTERS.items() if name in causes]
    reasons += ["the author's choice"] if "hide" in causes else []
    hidden = f"Left out by {listed(reasons)}: {counted(len(excluded), 'curve')}." if excluded else None
    return [text for text in (hidden, job.left_out) if text]
