"""A contract, and the verdict on another load tester's run, in words. Nothing is decided here."""

from dashboard.analysis.own.contract import Contract
from dashboard.analysis.plan import load_wording
from dashboard.analysis.plan.wording import demand
from dashboard.analysis.ranking.wording import load
from dashboard.results.models import model_name
from dashboard.results.point import Point
from dashboard.results.text import counted, listed

NO_LIMITS = "no limit is set"
NO_LENGTHS = "The contract states no length of reply, so the run's could not be checked against it."
METHOD = (
    "MLPerf's rules propose, and have not yet ratified, 10% in throughput and in speed per user for an "
    "independent rerun. Your limits get no margin. Accuracy is not checked. The verdict is ours, not MLPerf's."
)


def why_there(contract: Contract) -> str:
    point, fleet = contract.point, contract.fleet
    if point is None:
        return f"There is no contracted point: {no_point(contract)}."
    if fleet is None:
        within = " within the limits" if contract.query.has_limits else ""
        return f"The contracted point is {load(point)}, where the curve carries most{within}."
    sized = f"the lowest that gives the fleet of {counted(fleet.systems, 'system')} for {demand(contract.query)}"
    doubt = ", where it may miss the limits: measure there too" if fleet.running.verdict == "unsure" else ""
    return (
        f"The contracted point is {load(point)}: {sized}. In service a system runs {load_wording.load(fleet)}{doubt}."
    )


def failed_bid(contract: Contract) -> str | None:
    found = " ".join(f"{title}: {reason}" for title, reason in contract.failures)
    return f"The bid of {contract.bidder} fails its own checks, whatever this run shows. {found}" if found else None


def no_point(contract: Contract) -> str:
    if contract.reading:
        return f"no fleet sized on the {contract.source} curve meets these limits at the load that it would run"
    return f"the {contract.source} curve has no point that meets these limits"


def latency(run: Point, promised: Point, faults: str) -> list[str]:
    lengths = [
        f"{tokens:,.0f} tokens {way}"
        for way, tokens in (("in", run.input_tokens_mean), ("out", run.output_tokens_mean))
        if tokens
    ]
    sent = f" ({listed(lengths)} on average)" if lengths else ""
    count = f", over {counted(run.requests_completed, 'request')}" if run.requests_completed else ""
    sentences = [
        f"Limits missed at {load(run)}: {faults}." if faults else f"Limits met at {load(run)}, which is not a pass.",
        f"That holds for this run's own prompts{sent}{count}, and settles nothing about throughput.",
    ]
    if run.model != promised.model:
        sentences.append(f"The run calls its model {run.model}, which is taken to be {model_name(promised.model)}.")
    if run.workload != promised.workload:
        sentences.append(f"The contract counts {load(promised)}, which is another kind of load.")
    return sentences


def latency_unjudged(why: str) -> str:
    return f"Limits not judged: {why}."


def unshown(title: str) -> str:
    return f"your run does not measure {title[0].lower()}{title[1:]} as the contract does"
