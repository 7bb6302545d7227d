"""The product's side of the audit: its answer to each market, worked out once."""

from functools import cache

from dashboard.analysis.query.rates import Quote, Rates
from tests.audit.markets import markets
from tests.builders import ask


@cache
def answers(published):
    found = []
    for market in markets(published):
        rates = Rates.of({key: Quote(*price) for key, price in market.prices.items()})
        query = {"max_ttft": market.wait, "min_interactivity": market.floor, "status": "verified,unverified"}
        answer = ask(market.results, rates, model=market.model, rank_by=market.rank_by, estimate=True, **query)
        assert set(answer.selection.shown) == {*market.curves, *market.own}
        found.append((market, answer))
    return found
