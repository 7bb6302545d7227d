"""One request's view of the site: its query, and what the visitor's browser sent along."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, quote

from flask import request

from dashboard.analysis.compare.focus import answer_for, why_not_on_one_chart
from dashboard.analysis.compare.ratios import Pair, pairs_of
from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import DEFAULTS, Query, QueryError
from dashboard.analysis.query.presets import CHATBOT
from dashboard.analysis.query.prices import linked_rates
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import MODEL_SPECIFIC, Selection, resolve, select
from dashboard.analysis.ranking.capacity import Answer
from dashboard.results.point import Problem
from dashboard.web.site import Site, current_site
from dashboard.web.stores.curves import with_stored_curves
from dashboard.web.stores.linked import PLAN_PATH, Linked, details_of
from dashboard.web.stores.purchase import Desk, stored_purchase

_LONGEST_SEARCH = 32_000
_SET_BY_A_CURVE = ("model", "round", "workload")
_SET_THE_AXES = ("x_axis", "rank_by", "round", "workload")  # a zoom means nothing once one of these changes


@dataclass(frozen=True)
class Visit:
    site: Site
    path: str  # below the site's prefix
    query: Query  # valid, and with its model filled in
    results: Results  # the site's, and the visitor's own curves
    saved: Purchase  # as the browser keeps it
    stored: Mapping[str, Any]  # the browser's stores by name, unvalidated
    bad_parameters: tuple[Problem, ...]
    bad_stores: tuple[Problem, ...]
    is_locked: bool  # `saved` lacks something that could not be read, so it must not be stored
    subjects: tuple[Curve, ...] | None = None  # on a page about named curves, which no filter hides

    @classmethod
    def of_page(cls, path: str, search: str, stored: Mapping[str, Any] | None = None) -> "Visit":
        """For a page: a bad parameter gets its default, others' are ignored, and none at all means Chatbot."""
        given = {name: value for name, value in parameters_in(search).items() if name in DEFAULTS}
        return cls._of(path, given or CHATBOT.values, stored or {})

    @classmethod
    def of_route(cls, search: str, stored: Mapping[str, Any] | None = None) -> "Visit":
        """For data and files. Raises QueryError, which the app answers with 400."""
        visit = cls._of("/", parameters_in(search), stored or {})
        if visit.bad_parameters or visit.bad_stores:
            raise QueryError([*visit.bad_parameters, *visit.bad_stores])
        return visit

    @classmethod
    def _of(cls, path: str, parameters: Mapping[str, Any], stored: Mapping[str, Any]) -> "Visit":
        site = current_site()
        results, bad_curves = with_stored_curves(site.results, stored.get("curves"))
        query, unreadable = Query.read(parameters)
        query, unknown = resolve(results, query)
        saved, lost = stored_purchase(stored, query)
        return cls(site, path, query, results, saved, stored, (*unreadable, *unknown), (*bad_curves, *lost), bool(lost))

    @cached_property
    def desk(self) -> Desk:
        return Desk.of(self.stored)

    @cached_property
    def linked(self) -> Linked | None:
        """What the link brings to the Plan page."""
        return Linked(self.saved, self.query, self.desk) if self.path.rstrip("/") == PLAN_PATH else None

    @cached_property
    def purchase(self) -> Purchase:
        """The one that this page shows."""
        return (self.linked.purchase if self.linked else self.saved).with_settings(**details_of(self.query))

    @cached_property
    def review(self) -> Review:
        return Review(self.purchase, self.results)

    @cached_property
    def rates(self) -> Rates:
        """Prices that came with the link stand in for the browser's own. A cell at fault is told on the Plan page."""
        if self.query.shared_prices:
            return linked_rates(self.query.shared_prices)
        return Review(Purchase(settings=self.saved.settings, quotes=self.saved.quotes), self.results).rates

    @cached_property
    def filtered(self) -> Answer:
        """What Explore shows for this query."""
        return Answer(select(self.results, self.query), self.query, self.rates)

    @cached_property
    def answer(self) -> Answer:
        """With subjects, it is for the first of them and those that can share its chart."""
        if self.subjects is None:
            return self.filtered
        drawn: list[Curve] = []
        for curve in self.subjects:
            if not any(why_not_on_one_chart(curve, other) for other in drawn):
                drawn.append(curve)
        if drawn:
            return answer_for(drawn, self.query, self.rates)
        return Answer(Selection(None, self.filtered.selection.workload, (), (), (), ()), self.query, self.rates)

    @property
    def curves(self) -> tuple[Curve, ...]:
        """Those that the page is about."""
        return self.filtered.selection.shown if self.subjects is None else self.subjects

    @cached_property
    def pairs(self) -> list[Pair]:
        return pairs_of(self.curves, self.query, self.rates)

    @property
    def published(self) -> list[Curve]:
        """The model's published curves, whatever the filters say."""
        return [curve for curve in self.results.of_model(self.query.model).curves if not curve.is_own]

    @property
    def bought_on(self) -> Curve | None:
        """The published curve that the link names. Of several, as on coming from Compare, none is assumed."""
        named = [curve for curve in self.published if curve.id in self.query.compare]
        return named[0] if len(named) == 1 else None

    @cached_property
    def sizing(self) -> Sizing:
        return Sizing(self.answer.selection, self.query, self.rates)

    def about(self, curves: Sequence[Curve]) -> "Visit":
        """The query follows the first curve's model."""
        if not curves:
            return replace(self, subjects=())
        visit = self.but(model=curves[0].head.model, compare=self.query.compare)
        return replace(visit.without_notices_on_model(), subjects=tuple(curves))

    def without_notices_on_model(self) -> "Visit":
        return replace(
            self, bad_parameters=tuple(bad for bad in self.bad_parameters if bad.path not in _SET_BY_A_CURVE)
        )

    def but(self, **changes: Any) -> "Visit":
        return replace(self, query=self._changed(changes))

    def link(self, path: str | None = None, **changes: Any) -> str:
        """This view with some parameters changed, on this page or another."""
        return f"{self.site.prefix}{quote(path or self.path)}?{self._changed(changes).search()}"

    def curve_link(self, curve: Curve) -> str:
        return self.link(f"/curve/{curve.id}", model=curve.head.model)

    def _changed(self, changes: dict[str, Any]) -> Query:
        if changes.get("model", self.query.model) != self.query.model:
            changes = {name: DEFAULTS[name] for name in MODEL_SPECIFIC} | changes
        if any(changes.get(name, value := getattr(self.query, name)) != value for name in _SET_THE_AXES):
            changes = changes | {"zoom": None}
        return self.query.but(**changes)


def on_a_phone() -> bool:
    return "Mobi" in request.user_agent.string


def parameters_in(search: str) -> dict[str, str]:
    """A repeated list parameter adds to the list; of any other, the last counts."""
    parameters: dict[str, str] = {}
    for name, value in parse_qsl(search.removeprefix("?")[:_LONGEST_SEARCH]):
        repeats = name in parameters and isinstance(DEFAULTS.get(name), tuple)
        parameters[name] = f"{parameters[name]},{value}" if repeats else value
    return parameters
