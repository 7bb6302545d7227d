"""The charts that can be exported, and the words that let one stand alone."""

from collections.abc import Callable
from functools import partial

from dashboard.analysis.query.load_tests import Work, load_tests_among
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.lead_wording import equal_load_note
from dashboard.charts.curves import curve_chart
from dashboard.charts.dimensions import CHARTS, MAIN_CHART
from dashboard.charts.spec import Caption, ChartSpec
from dashboard.charts.winners import WINNER_MAP, paper_map
from dashboard.exports.citation import CONFIDENTIAL, cited_figure, cited_standing
from dashboard.exports.job import APART, Job, listed_in


def paper_chart(answer: Answer, name: str = MAIN_CHART, *, whole: bool = True) -> ChartSpec:
    """The page's chart, with no more curves in colour than a legend can name. A report ignores a zoom."""
    spec = curve_chart(answer, name, whole=whole)
    named = {reading.curve.id: reading.curve for reading in listed_in(answer)}
    surplus = [one for one in spec.series if one.key not in named]
    return spec._replace(
        series=[one._replace(standing=cited_standing(named[one.key])) for one in spec.series if one.key in named],
        others=[*spec.others, *((mark.x, mark.y) for one in surplus for mark in one.marks)],
        other_count=spec.other_count + len(surplus),
    )


def paper_winners(answer: Answer) -> ChartSpec:
    spec = paper_map(answer)
    standings = {curve.id: cited_standing(curve) for curve in answer.selection.shown}
    return spec._replace(series=[one._replace(standing=standings.get(one.key, "")) for one in spec.series])


_LABELS = ("Main chart", "Throughput vs load", "First token vs load", "Speed vs load")
# By the name that `chart` takes: what the Export menu calls it, and how to make it.
EXPORTABLE: dict[str, tuple[str, Callable[[Answer], ChartSpec]]] = {
    **{
        name: (label, partial(paper_chart, name=name, whole=False)) for name, label in zip(CHARTS, _LABELS, strict=True)
    },
    WINNER_MAP: ("Winner map", paper_winners),
}


def caption(job: Job, spec: ChartSpec) -> Caption:
    answer = job.whole
    readings = [reading for one in spec.series if (reading := answer.reading_of(one.key))]
    details = {}
    unlike = len(load_tests_among(reading.curve for reading in readings)) > 1
    for reading in readings:
        figure = cited_figure(answer, reading)
        unmet = "not reported" if reading.untested else "limits not met"
        details[reading.curve.id] = f"{figure} at {wording.load(reading.point)}" if reading.point else unmet
        if unlike and reading.curve.is_load_test:
            details[reading.curve.id] += f" · {Work.of(reading.curve).lengths}"
    subject = f"{answer.model_name}: {spec.title[0].lower()}{spec.title[1:]}"
    subtitle = [
        CONFIDENTIAL if job.confidential else "",
        f"{subject}." if job.query.title else "",
        f"{job.benchmark}.",
        f"Requirement: {requirement(job.query)}.",
        f"Prepared by {job.query.prepared_by}." if job.query.prepared_by else "",
    ]
    curves = [reading.curve for reading in readings or job.listed]
    doubts = " ".join(filter(None, (equal_load_note(answer), *wording.cautions(answer))))
    footnote = [*filter(None, [doubts]), *job.footnote(curves, compact=True)]
    apart = {curve.id: APART for curve in curves if not answer.selection.ran_benchmark(curve)}
    return Caption(job.query.title or subject, " ".join(filter(None, subtitle)), footnote, details, apart)
