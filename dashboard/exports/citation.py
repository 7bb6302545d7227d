"""Where an answer's figures come from, and what must be said beside them. Pages and files all cite from here."""

import re
from collections.abc import Callable, Iterable, Sequence

from dashboard.analysis.curves import Curve
from dashboard.analysis.query.prompts import PublishedPrompts
from dashboard.analysis.query.selection import round_name
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.reading import Reading
from dashboard.exports.notices import Notices, configured_notices
from dashboard.results.metrics import basis_text
from dashboard.results.models import dataset_name, model_name
from dashboard.results.point import FICTIONAL_BASIS
from dashboard.results.text import listed, plural

GUIDELINES = "https://github.com/mlcommons/policies/blob/master/MLPerf_Results_Messaging_Guidelines.adoc"
WEB_ADDRESS = re.compile(r"(https?://[^\s]*[^\s.,;)])")
FICTIONAL = "Fictional demonstration data: no system was measured, and these are not MLPerf results."
_OTHER_TOOLS = "Runs of other tools have their own prompts and timing, and cannot be compared with MLPerf results."
_DIFFERENCES: dict[str, Callable[[Curve], str | int | None]] = {
    "accelerator count": lambda curve: curve.head.accelerators,
    "review status": lambda curve: curve.head.status,
    "availability": lambda curve: curve.head.availability,
    "division": lambda curve: curve.head.division,
    "version": lambda curve: curve.head.round and round_name(curve.head.round),
    "workload": lambda curve: curve.head.workload,
}
_PERIODS = {
    "single-turn": "Whole-run figures.",
    "agentic": "Agentic figures stop when the first conversation ends, and leave out the run's tail.",
}
CONFIDENTIAL = "Confidential: these figures give the author's prices away."
_IN_WORDS: dict[object, str] = {None: "not stated", 0: "CPU only"}


def footnote(
    answer: Answer,
    curves: Sequence[Curve],
    notices: Notices | None = None,
    *,
    also_shown: Sequence[Curve] = (),
    compact: bool = True,
) -> list[str]:
    """The source note for these curves, a paragraph per item.

    Those `also_shown` get their notices, but no name. Unless `compact`, each curve has a paragraph of its own.
    """
    notices = notices or configured_notices()
    shown = [*curves, *also_shown]
    real = [curve for curve in shown if not is_fictional(curve)]
    paragraphs = [
        FICTIONAL if len(real) < len(shown) else "",
        _what_was_run(answer, curves),
        *_sources(curves, compact),
        _differences(answer, curves),
        " ".join(_standing_notices(real, notices)),
        _derivations(answer, curves, notices),
        f"{notices.trademark} Guidelines for quoting results: {GUIDELINES}",
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def citation(answer: Answer, reading: Reading) -> str:
    """One curve at the user's requirement, with its source note, as plain text."""
    curves = [reading.curve]
    return "\n".join([*confidential_mark(answer, curves), cited_claim(answer, reading), *footnote(answer, curves)])


def cited_claim(answer: Answer, reading: Reading) -> str:
    curve, point = reading.curve, reading.point
    subject = f"{wording.named(curve)} on {answer.model_name}"
    asked = f"Requirement: {requirement(answer.query, curve.head.workload)}."
    if reading.untested:
        claim = f"{subject} cannot be tested against the requirement. {wording.why_unreachable(reading, answer.query)}"
    elif point is None:
        claim = f"{subject} has no measured point that meets the requirement."
    else:
        details = "; ".join(wording.operating_point(answer, reading))
        claim = f"{subject} carries {cited_figure(answer, reading)}, measured at {details}."
    doubts = (
        point and wording.caveat_note(point),
        point and wording.mean_speed_note(point, answer.query),
        wording.lower_load_note(reading, answer.query),
    )
    return " ".join(filter(None, (claim, *doubts, asked)))


def confidential_mark(answer: Answer, curves: Sequence[Curve]) -> list[str]:
    """The first line of copied figures per dollar, from which a quote can be worked out."""
    priced = answer.ranking.uses_prices and any(curve.id in answer.rates.by_curve for curve in curves)
    return [CONFIDENTIAL] if priced else []


def cited_figure(answer: Answer, reading: Reading) -> str:
    return wording.figure(answer, reading) + (" (derived)" if reading.value and answer.metric.derived else "")


def source_line(curves: Sequence[Curve]) -> str | None:
    """The gist of the footnote, short enough to stand beside the answer."""
    published = [curve for curve in curves if is_mlperf(curve) and not curve.is_own]
    if not published:
        return None
    dates = _distinct(curve.head.retrieved for curve in published)
    retrieved = f", retrieved {' to '.join(dict.fromkeys((dates[0], dates[-1])))}" if dates else ""
    copied = ["model-transcribed" in (curve.head.obtained or "") for curve in published]
    caveat = f", {'' if all(copied) else 'partly '}transcribed by an AI model" if any(copied) else ""
    return f"Source: {benchmark(published)}{retrieved}{caveat}."


def trusted_links(curves: Iterable[Curve], notices: Notices) -> set[str]:
    """The addresses in a footnote that come from the catalogue or the notices, and not from a visitor's file."""
    sources = (curve.head.source_url or "" for curve in curves if not curve.is_own)
    return {GUIDELINES, *WEB_ADDRESS.findall(" ".join((*notices, *sources)))}


def is_fictional(curve: Curve) -> bool:
    return curve.head.status_basis == FICTIONAL_BASIS


def is_mlperf(curve: Curve) -> bool:
    return curve.head.source_kind == "mlperf" and not is_fictional(curve) and not PublishedPrompts().why_unlike(curve)


def benchmark(curves: Sequence[Curve]) -> str:
    """What these curves may be called together: "MLPerf® Endpoints v1.0"."""
    if any(map(is_fictional, curves)):
        return "Fictional demonstration data"
    runs = [curve for curve in curves if is_mlperf(curve)]
    if curves and all(curve.is_load_test for curve in curves):
        return "Load tests, not an MLPerf benchmark"
    if curves and not runs:
        return "Own measurements, not an MLPerf benchmark"
    rounds = _distinct(curve.head.round and round_name(curve.head.round) for curve in runs)
    return f"MLPerf® Endpoints {listed(rounds)}".strip()


def cited_standing(curve: Curve) -> str:
    """Review status and availability, and whether the curve is no MLPerf result at all."""
    if is_fictional(curve):
        return f"fictional; shown as {wording.standing(curve)}"
    return wording.standing(curve) if is_mlperf(curve) else "unverified, not an MLPerf run"


def _distinct(values: Iterable[str | None]) -> list[str]:
    return sorted({value for value in values if value})


def _what_was_run(answer: Answer, curves: Sequence[Curve]) -> str:
    heads = [curve.head for curve in curves if is_mlperf(curve)]
    models = _distinct(model_name(curve.head.model) for curve in curves)
    divisions = _distinct(head.division for head in heads)
    datasets = _distinct(head.dataset and dataset_name(head.dataset) for head in heads)
    facts = [
        "" if any(map(is_fictional, curves)) else benchmark(curves),
        listed(models) or answer.model_name,
        listed(_distinct(curve.head.workload for curve in curves)),
        listed(datasets),
        answer.selection.load_test.lengths.removeprefix("agentic, ") if answer.selection.load_test else "",
        f"{listed(divisions)} {plural('division', len(divisions))}" if divisions else "",
    ]
    sentences = [", ".join(filter(None, facts)) + "."]
    if heads:
        sentences += [_PERIODS[workload] for workload in _distinct(head.workload for head in heads)]
        sentences.append("The files do not state the scenario (client on premises or over network).")
    points = (point for curve in curves for point in curve.points if point.interactivity)
    if bases := _distinct(basis_text(point.interactivity_basis) for point in points):
        sentences.append(f"Interactivity is {listed(bases, 'or')}.")
    if answer.query.max_response or answer.query.x_axis == "response":
        agentic = any(curve.head.workload == "agentic" for curve in curves)
        sentences.append(f"A reply{' is one turn, and' if agentic else ''} is timed from request to last token.")
    return " ".join(sentences)


def _sources(curves: Sequence[Curve], compact: bool) -> list[str]:
    groups: dict[str, dict[str, None]] = {}  # one bid for two lots is named once
    several_divisions = len({curve.head.division for curve in curves}) > 1
    several_rounds = len({curve.head.round for curve in curves}) > 1
    for curve in curves:
        head = curve.head
        facts = [
            head.system if head.system and head.system not in curve.label else None,
            (f"result {head.result_id}" if head.result_id else "no result ID") if is_mlperf(curve) else None,
            round_name(head.round) if several_rounds and head.round else None,
            f"{head.division} division" if several_divisions and head.division else None,
            _qualified_name(curve),
            cited_standing(curve),
        ]
        groups.setdefault(_provenance(curve), {})[f"{curve.label} ({'; '.join(filter(None, facts))})"] = None
    if not compact:
        return [text for provenance, names in groups.items() for text in (*names, provenance)]
    return [f"{', '.join(names)}. {provenance}".strip() for provenance, names in groups.items()]


def _qualified_name(curve: Curve) -> str | None:
    head = curve.head
    words = [word for word in (head.division, head.availability) if word in ("Serviced", "Preview")]
    words += ["RDI"] if head.division == "RDI" else []
    return f"MLPerf Endpoints {' '.join(words)}" if words and is_mlperf(curve) else None


def _provenance(curve: Curve) -> str:
    head = curve.head
    if is_fictional(curve):
        return ""
    sentences = [f"Basis of status: {head.status_basis or 'none recorded'}."]
    if head.retrieved:
        sentences.append(f"Retrieved {head.retrieved} from {head.source_url or 'a local copy'}.")
    if head.obtained:
        sentences.append(f"Figures: {head.obtained}.")
    return " ".join(sentences)


def _differences(answer: Answer, curves: Sequence[Curve]) -> str:
    found = []
    for name, value_of in _DIFFERENCES.items():
        values = sorted({value_of(curve) for curve in curves}, key=lambda value: (value is None, value))
        if len(values) > 1:
            found.append(f"{name} ({', '.join(_IN_WORDS.get(value, str(value)) for value in values)})")
    sentences = [f"The systems differ in {listed(found)}."] if found else []
    partly_used = []
    for curve in curves:
        reading = answer.reading_of(curve.id)
        if reading and reading.point and reading.point.partly_used:
            partly_used.append(f"{curve.label}, {wording.accelerators_used(reading.point)}")
    if partly_used:
        sentences.append(f"Accelerators used at the reading: {'; '.join(partly_used)}.")
    return " ".join(sentences)


def _standing_notices(curves: Sequence[Curve], notices: Notices) -> list[str]:
    statuses = {curve.head.status for curve in curves}
    applicable = (
        ("verified" in statuses, notices.verified),
        ("unverified" in statuses, notices.unverified),
        ("unverified" in statuses and len(statuses) > 1, notices.mixed),
        ("provisional" in statuses, notices.provisional),
        (any(curve.head.availability == "Preview" for curve in curves), notices.preview),
        (any(curve.head.source_kind != "mlperf" for curve in curves), _OTHER_TOOLS),
    )
    return [text for applies, text in applicable if applies and text]


def _derivations(answer: Answer, curves: Sequence[Curve], notices: Notices) -> str:
    ranking, derived = answer.ranking, []
    explanation = ranking.footnote.format(unit=ranking.metric.unit, utilization=answer.rates.utilization)
    if ranking.metric.derived:
        derived.append(explanation)
    if answer.query.estimate:
        derived.append(f"Derived: estimates lie on a straight line between two points, {wording.ESTIMATE_LABEL}.")
    sentences = [*derived, notices.derived if derived else "", "" if ranking.metric.derived else explanation]
    if ranking.uses_power and (estimated := [curve.label for curve in curves if curve.head.power_estimated]):
        sentences.append(f"MLC Estimated Power: {listed(estimated)}.")
    return " ".join(filter(None, sentences))
