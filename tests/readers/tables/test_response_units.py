"""A unit in the header of a bid's price, or in a row under it, goes with the figure."""

import pytest

from dashboard.analysis.plan.bids.price import read_price
from dashboard.readers.tables.responses import read_responses


@pytest.mark.parametrize(
    "layout", ["Price offered ({}),Price unit,Currency\n", "Price offered,Price unit,Currency\n,,{},,\n"]
)
@pytest.mark.parametrize(("unit", "price"), [("$", 450), ("USD", 450), ("k$", 450_000), ("EUR", None)])
def test_a_price_keeps_its_unit(layout, unit, price):
    text = f"Bidder,System,{layout.format(unit)}Alder,Box,450,{'purchase' if unit == 'k$' else 'system-hour'},USD\n"
    (bid,), problems = read_responses(text.encode(), "bid.csv")
    quote, doubts, _ = read_price(bid["cells"], "USD")
    assert (quote and quote.price, bool(doubts), problems) == (price, not price, [])
