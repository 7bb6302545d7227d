"""One request's view of the site: its query, and what the visitor's browser sent along."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, quote

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import DEFAULTS, Query, QueryError
from dashboard.analysis.query.presets import CHATBOT
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import MODEL_SPECIFIC, resolve, select
from dashboard.analysis.ranking.capacity import Answer
from dashboard.results.point import Problem
from dashboard.web.site import Site, current_site
from dashboard.web.stored_curves import with_stored_curves
from dashboard.web.stored_prices import stored_rates

# What belongs to a visitor stays in their browser: for the tab, or until they clear it.
STORES = {"curves": "session", "prices": "local", "applications": "local"}
_LONGEST_SEARCH = 32_000


@dataclass(frozen=True)
class Visit:
    site: Site
    path: str  # below the site's prefix
    query: Query  # valid, and with its model filled in
    results: Results  # the site's, and the visitor's own curves
    rates: Rates
    stored: Mapping[str, Any]  # the browser's stores by name, unvalidated
    bad_parameters: tuple[Problem, ...]
    bad_stores: tuple[Problem, ...]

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
        rates, bad_prices = stored_rates(stored.get("prices"), query)
        return cls(site, path, query, results, rates, stored, (*unreadable, *unknown), (*bad_curves, *bad_prices))

    @cached_property
    def answer(self) -> Answer:
        return Answer(select(self.results, self.query), self.query, self.rates)

    @cached_property
    def sizing(self) -> Sizing:
        return Sizing(self.answer.selection, self.query, self.rates)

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
        return self.query.but(**changes)


def parameters_in(search: str) -> dict[str, str]:
    """A repeated list parameter adds to the list; of any other, the last counts."""
    parameters: dict[str, str] = {}
    for name, value in parse_qsl(search.removeprefix("?")[:_LONGEST_SEARCH]):
        repeats = name in parameters and isinstance(DEFAULTS.get(name), tuple)
        parameters[name] = f"{parameters[name]},{value}" if repeats else value
    return parameters
