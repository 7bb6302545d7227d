"""An answer about named curves, whatever the filters say."""

from collections.abc import Sequence

from dashboard.analysis.compare.comparability import DATASET, LENGTHS
from dashboard.analysis.curves import Curve
from dashboard.analysis.query.load_tests import Work, load_tests_among
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prompts import PublishedPrompts
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import Selection, round_name
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.models import model_name


def answer_for(curves: Sequence[Curve], query: Query, rates: Rates) -> Answer:
    """The curves must be able to share a chart. Ranks are among these alone."""
    head = next((curve for curve in curves if not curve.is_own), curves[0]).head
    together = load_tests_among(curves) if Work.named(query.workload) else ()
    load_test = next((one.work for one in together if len(one.curves) == len(curves)), None)
    selection = Selection(
        None if load_test else head.round,
        head.workload,
        rounds=(),
        workloads=(),
        shown=tuple(curves),
        excluded=(),
        prompts=PublishedPrompts(curves),
        load_test=load_test,
    )
    return Answer(selection, query.but(model=head.model), rates)


def reading_in(answer: Answer, curve: Curve) -> Reading:
    reading = answer.reading_of(curve.id)
    assert reading
    return reading


def why_not_on_one_chart(first: Curve, second: Curve) -> str | None:
    """One chart holds one model, workload kind and round. An own curve need not state a round."""
    ours, theirs = first.head, second.head
    if ours.model != theirs.model:
        return f"they ran different models, {model_name(ours.model)} and {model_name(theirs.model)}"
    if ours.workload != theirs.workload:
        return f"one workload is {ours.workload} and the other {theirs.workload}"
    if ours.round != theirs.round and all(curve.head.round or not curve.is_own for curve in (first, second)):
        return f"they follow different rules ({round_name(ours.round)} and {round_name(theirs.round)})"
    return None


def why_no_ratio(first: Curve, second: Curve) -> str | None:
    if reason := why_not_on_one_chart(first, second):
        return reason
    if first.head.source_kind != second.head.source_kind:
        return "one is not an MLPerf run, and has its own prompts and timing"
    prompts = PublishedPrompts((first, second))
    unlike = list(filter(None, map(prompts.why_unlike, (first, second))))
    if len(unlike) == 1:
        return f"one is no run of the benchmark ({unlike[0]})"
    if unlike or first.head.source_kind != "mlperf":
        for finding in (fact.across((first.head, second.head)) for fact in (LENGTHS, DATASET)):
            if finding.verdict == "differs":
                return f"their prompts differ ({' against '.join(map(str, finding.values))})"
    return None
