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
        answer = ask(market.results, rates, estimate=True, fastest=True, status="verified,unverified", **market.query)
        assert set(answer.selection.shown) == {*market.curves, *market.own}
        found.append((market, answer))
    return found
