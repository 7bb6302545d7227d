"""Which curves a query shows, how many each filter option stands for, and what would bring back the rest."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from dashboard.analysis.curves import MEASURES, Curve, Flags, Floats, Indices, ModelCurves, Results, positive
from dashboard.analysis.labels import chip_name
from dashboard.analysis.query.fields import filter_key
from dashboard.analysis.query.load_tests import LoadTests, Work, load_tests_among, nearest
from dashboard.analysis.query.parameters import DEFAULTS, Query
from dashboard.analysis.query.prompts import PublishedPrompts
from dashboard.results.models import model_name, spelled_as
from dashboard.results.own import name_of_last_run
from dashboard.results.point import AVAILABILITIES, STATUSES, Problem
from dashboard.results.text import listed

UNSTATED = "unstated"
_REMEMBERED_SELECTIONS = 32


class Filter(NamedTuple):
    title: str
    value_of: Callable[[Curve], object]
    choices: tuple[str, ...] = ()  # a fixed list, of which the query names those to keep

    def key(self, curve: Curve) -> str:
        value = self.value_of(curve)
        return UNSTATED if value is None else str(value) if self.choices else filter_key(value)

    def lets_through(self, curve: Curve, chosen: tuple[str, ...]) -> bool:
        return chosen == self.choices or self.key(curve) in chosen


FILTERS = {
    "status": Filter("Review status", lambda curve: curve.head.status, STATUSES),
    "availability": Filter("Availability", lambda curve: curve.head.availability, AVAILABILITIES),
    "division": Filter("Division", lambda curve: curve.head.division),
    "submitter": Filter("Submitter", lambda curve: curve.head.organization),
    "accelerator": Filter(
        "Accelerator",
        lambda c: "CPU only" if c.head.accelerators == 0 else c.head.accelerator and chip_name(c.head.accelerator),
    ),
    "accelerators": Filter("Accelerator count", lambda curve: curve.head.accelerators),
    "precision": Filter("Precision", lambda curve: curve.head.precision),
    "framework": Filter("Framework", lambda curve: curve.head.framework),
}
# These name things that belong to one model, so they are cleared when the model changes.
MODEL_SPECIFIC = ("round", "workload", "hide", "highlight", "page", "compare", "zoom", *list(FILTERS)[2:])


class Option(NamedTuple):
    key: str
    label: str
    curves: int


class Excluded(NamedTuple):
    curve: Curve
    by: tuple[str, ...]  # names of the query's parameters


@dataclass(frozen=True, eq=False)
class Selection:
    """The curves of one model, round and workload, split by the filters."""

    round: str | None
    workload: str  # its kind: single-turn or agentic
    rounds: tuple[Option, ...]
    workloads: tuple[Option, ...]
    shown: tuple[Curve, ...]
    excluded: tuple[Excluded, ...]
    # Of hidden curves too, so that no filter decides what is listed apart.
    prompts: PublishedPrompts = field(default_factory=PublishedPrompts)
    load_tests: tuple[LoadTests, ...] = ()  # the model's, by workload
    load_test: Work | None = None  # the one that is chosen: then every curve is a load test of it

    @property
    def workload_key(self) -> str:
        """As the `workload` parameter names it."""
        return self.load_test.key if self.load_test else self.workload

    @property
    def workload_options(self) -> tuple[Option, ...]:
        """All that the `workload` parameter can choose."""
        return (*self.workloads, *(Option(one.work.key, one.label, len(one.curves)) for one in self.load_tests))

    def load_tests_with(self, curve: Curve) -> LoadTests | None:
        return next((one for one in self.load_tests if curve in one.curves), None)

    def is_guest(self, curve: Curve) -> bool:
        """An own curve beside the published ones: no filter hides it, and it is always drawn in colour."""
        return curve.is_own and not self.load_test

    @cached_property
    def options(self) -> dict[str, list[Option]]:
        """Per filter, each value with the curves that choosing it would show, given the other filters."""
        filtered = [Excluded(curve, ()) for curve in self.shown if not self.is_guest(curve)] + list(self.excluded)
        options = {}
        for name, rule in FILTERS.items():
            names = {choice: choice[0].upper() + choice[1:] for choice in rule.choices}
            counts: Counter[str] = Counter()
            for curve, by in () if self.load_test and rule.choices else filtered:
                key = rule.key(curve)
                if not rule.choices:
                    names.setdefault(key, "Not stated" if key == UNSTATED else str(rule.value_of(curve)))
                counts[key] += set(by) <= {name}
            keys = rule.choices or sorted(names, key=lambda key: (key == UNSTATED, key.zfill(9 * key.isdigit())))
            options[name] = [Option(key, names[key], counts[key]) for key in keys]
        return options

    @cached_property
    def starts(self) -> Indices:
        """Where each shown curve's points begin in `measures`, and at the end their total."""
        return np.cumsum([0, *(len(curve.measures) for curve in self.shown)])

    @cached_property
    def owners(self) -> Indices:
        """For each point, its curve's position in `shown`."""
        return np.repeat(np.arange(len(self.shown)), np.diff(self.starts))

    @cached_property
    def measures(self) -> dict[str, Floats]:
        rows = np.concatenate([np.empty((0, len(MEASURES))), *(curve.measures for curve in self.shown)])
        return dict(zip(MEASURES, np.ascontiguousarray(rows.T), strict=True))

    @cached_property
    def positions(self) -> dict[str, int]:
        return {curve.id: position for position, curve in enumerate(self.shown)}

    @cached_property
    def guests(self) -> Flags:
        return np.array([self.is_guest(curve) for curve in self.shown], dtype=bool)

    @cached_property
    def power_estimated(self) -> Flags:
        return np.array([bool(curve.head.power_estimated) for curve in self.shown], dtype=bool)

    @cached_property
    def apart(self) -> dict[int, str]:
        """Own curves that cannot be ranked with the others, by position in `shown`, each with why."""
        reasons = {index: self._why_apart(curve) for index, curve in enumerate(self.shown)}
        return {index: reason for index, reason in reasons.items() if reason}

    @cached_property
    def contenders(self) -> Flags:
        """The curves that may lead: the published ones, else the user's own that are not listed apart."""
        comparable = np.ones(len(self.shown), dtype=bool)
        comparable[list(self.apart)] = False
        published: Flags = comparable & ~self.guests
        return published if published.any() else comparable

    @cached_property
    def input_per_output(self) -> float | None:
        """Input tokens for each output token: the median over the contenders' points."""
        ratios = self.measures["input_tokens_mean"] / positive(self.measures["output_tokens_mean"])
        ratios = ratios[(ratios > 0) & self.contenders[self.owners]]
        return float(f"{np.median(ratios):.3g}") if len(ratios) else None

    @cached_property
    def id_order(self) -> Indices:
        """Each shown curve's rank by ID: the last tie-break, so that row order never matters."""
        return np.argsort(np.argsort([curve.id for curve in self.shown]))

    @cached_property
    def _names(self) -> set[str]:
        return {curve.head.system for curve in self.shown if curve.head.system}

    def ran_benchmark(self, curve: Curve) -> bool:
        return curve.head.source_kind == "mlperf" and not self.prompts.why_unlike(curve)

    def _why_apart(self, curve: Curve) -> str | None:
        head = curve.head
        if self.load_test:
            # Otherwise the luckiest of a system's repeats would lead.
            last = name_of_last_run(head.system)
            return f"it is an earlier run of {last}, whose last runs count" if last in self._names else None
        if head.source_kind != "mlperf":
            lengths = (("in", head.input_tokens_mean), ("out", head.output_tokens_mean))
            sizes = ", ".join(f"{tokens:,.0f} tokens {way}" for way, tokens in lengths if tokens)
            workload = "; ".join(filter(None, (head.dataset, sizes)))
            if head.source_format == "Table" and not workload:
                return "not marked as an MLPerf run (if it is one, put mlperf in a source_kind column)"
            return f"not an MLPerf run: its own prompts and timing ({workload or 'not stated'})"
        if head.workload != self.workload:
            return f"its workload is {head.workload}, not {self.workload}"
        if curve.is_own and head.round and self.round and head.round != self.round:
            return f"it follows the rules of v{head.round}, not v{self.round}"
        return self.prompts.why_unlike(curve)

    def admitting(self, query: Query) -> dict[str, Any]:
        """The changes to the query that bring back every excluded curve."""
        changes: dict[str, Any] = {}
        for name in {name for _, by in self.excluded for name in by}:
            changes[name] = DEFAULTS[name]
            if name in FILTERS and (choices := FILTERS[name].choices):
                wanted = {*getattr(query, name), *(FILTERS[name].key(curve) for curve, _ in self.excluded)}
                changes[name] = tuple(choice for choice in choices if choice in wanted or UNSTATED in wanted)
        return changes


def resolve(results: Results, query: Query) -> tuple[Query, list[Problem]]:
    """The query with its model filled in. A model, round or workload that has no curves gets the default."""
    problems = []
    models = {model.casefold(): model for model in results.curve_counts}
    model = query.model if query.model in results.curve_counts else models.get((query.model or "").casefold())
    if query.model and not model:
        model = models.get(spelled_as(query.model, results.curve_counts).casefold())
    if query.model and not model:
        known = listed(sorted(results.curve_counts)[:20], "or") or "none"
        problems.append(Problem("model", f"“{query.model}” has no curves; there are results for {known}"))
    query = query.but(model=model or results.default_model)
    if Work.named(query.workload) and (chosen := select(results, query).load_test):
        return query.but(round=None, workload=chosen.key), problems
    for name in ("round", "workload"):
        if wanted := getattr(query, name):
            selection = select(results, query)
            choices = [option.key for option in (selection.rounds if name == "round" else selection.workload_options)]
            if wanted not in choices:
                cause = f"“{wanted}” has no curves for {model_name(query.model or '')}; there is {listed(choices)}"
                problems.append(Problem(name, cause))
                query = query.but(**{name: None})
    return query, problems


def select(results: Results, query: Query) -> Selection:
    curves = results.of_model(query.model)
    key = tuple(getattr(query, name) for name in ("round", "workload", "hide", *FILTERS))
    selection: Selection | None = curves.selections.get(key)
    if selection is None:
        if len(curves.selections) >= _REMEMBERED_SELECTIONS:
            curves.selections.clear()
        selection = curves.selections[key] = _select(curves, query)
    return selection


def round_name(round: str | None) -> str:
    return f"v{round}" if round and round != UNSTATED else "round not stated"


def _select(model: ModelCurves, query: Query) -> Selection:
    # Own curves never decide the round or the workload, unless they are all there is.
    deciding = [curve for curve in model.curves if not curve.is_own] or list(model.curves)
    rounds = Counter(curve.head.round or UNSTATED for curve in deciding)
    newest_first = sorted(rounds, key=lambda r: [int(n) for n in r.split(".") if n.isdecimal()], reverse=True)
    round = query.round if query.round in rounds else next(iter(newest_first), UNSTATED)
    in_round = [curve for curve in deciding if (curve.head.round or UNSTATED) == round]
    kinds = Counter(curve.head.workload for curve in in_round)
    commonest = min(kinds, key=lambda kind: (-kinds[kind], kind), default="single-turn")
    workload = query.workload if query.workload and query.workload in kinds else commonest
    workloads = tuple(Option(kind, kind, count) for kind, count in sorted(kinds.items()))
    load_tests = load_tests_among(model.curves)
    if chosen := nearest(load_tests, query.workload):
        return replace(_select_load_tests(chosen, query), workloads=workloads, load_tests=load_tests)

    shown, excluded = [], []
    for curve in model.curves:
        by = ["hide"] if curve.id in query.hide else []
        if not curve.is_own:
            if (curve.head.round or UNSTATED, curve.head.workload) != (round, workload):
                continue
            by += [name for name, rule in FILTERS.items() if not rule.lets_through(curve, getattr(query, name))]
        if by:
            excluded.append(Excluded(curve, tuple(by)))
        else:
            shown.append(curve)
    return Selection(
        round=None if round == UNSTATED else round,
        workload=workload,
        rounds=tuple(Option(key, round_name(key), rounds[key]) for key in newest_first),
        workloads=workloads,
        shown=tuple(shown),
        excluded=tuple(excluded),
        prompts=PublishedPrompts([curve for curve in in_round if curve.head.workload == workload]),
        load_tests=load_tests,
    )


def _select_load_tests(chosen: LoadTests, query: Query) -> Selection:
    """They have no round, and review status and availability filter published results only."""

    def hidden_by(curve: Curve) -> tuple[str, ...]:
        rules = ((name, rule) for name, rule in FILTERS.items() if not rule.choices)
        by = [name for name, rule in rules if not rule.lets_through(curve, getattr(query, name))]
        return ("hide", *by) if curve.id in query.hide else tuple(by)

    tested = [Excluded(curve, hidden_by(curve)) for curve in chosen.curves]
    return Selection(
        round=None,
        workload=chosen.work.kind,
        rounds=(Option(UNSTATED, round_name(None), len(tested)),),
        workloads=(),
        shown=tuple(curve for curve, by in tested if not by),
        excluded=tuple(one for one in tested if one.by),
        load_test=chosen.work,
    )
