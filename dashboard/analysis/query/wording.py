"""What was asked for, in words: the limits, the demand and the filters."""

from dashboard.analysis.query.load_tests import Work
from dashboard.analysis.query.parameters import DEFAULTS, Query
from dashboard.analysis.query.selection import FILTERS, Selection
from dashboard.results.criteria import all_limits
from dashboard.results.metrics import THROUGHPUT, concurrency_unit, exact
from dashboard.results.models import MODELS
from dashboard.results.text import listed, plural


def requirement(query: Query, workload: str | None = None) -> str:
    """Unless given, the workload is the query's, or else that of its benchmark model."""
    asked = work.kind if (work := Work.named(query.workload)) else query.workload
    workload = workload or asked or (MODELS[query.model].workload if query.model in MODELS else None)
    phrases = (limit.worded(limit.phrase, query.ttft_percentile, at, workload) for limit, at in query.limits.items())
    return listed(phrases) or f"no limit on {listed((limit.noun for limit in all_limits()), 'or')}"


def load_test_notes(selection: Selection) -> list[str]:
    """What must be said of a ranking of load tests; nothing for any other."""
    if not (work := selection.load_test):
        return []
    notes = [f"These are load tests ({work.lengths}), not MLPerf results."]
    heads = [curve.head for curve in selection.shown]
    if len(heads) > 1 and not (work.prompt and work.reply):
        notes.append("Their order holds only if all ran the same prompts and replies.")
    stated = {"datasets": {head.dataset for head in heads}, "sources": {head.source_format for head in heads}}
    if differing := [name for name, values in stated.items() if len(values - {None}) > 1]:
        notes.append(f"Their {listed(differing)} differ, which can change the order.")
    return notes


def demand_in_full(query: Query, workload: str) -> str | None:
    """ "5,000 users at the same moment, plus 20% headroom"."""
    parts = []
    if query.users:
        each = query.requests_per_user
        load = f" ({exact(each)} {concurrency_unit(workload, each)} each)"
        parts.append(f"{exact(query.users)} {plural('user', query.users)} at the same moment{load}")
    if query.tokens_per_s:
        parts.append(f"{exact(query.tokens_per_s)} output {THROUGHPUT.unit}")
    headroom = f", plus {exact(query.headroom)}% headroom" if query.headroom else ""
    return listed(parts) + headroom if parts else None


def filters(query: Query, selection: Selection) -> list[tuple[str, str]]:
    """Review status, by which published results are always filtered, and every other filter that is set."""
    found = []
    for name, rule in FILTERS.items():
        if selection.load_test and rule.choices:
            continue
        if (keys := getattr(query, name)) != DEFAULTS[name] or name == "status":
            labels = {} if rule.choices else {option.key: option.label for option in selection.options[name]}
            found.append((rule.title, listed((labels.get(key, key) for key in keys), "or") or "none"))
    return found
