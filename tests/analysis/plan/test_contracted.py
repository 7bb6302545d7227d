import pytest

from dashboard.analysis.own.awarded import contract_of
from tests.bids import CHAT, own_bid, review_of


@pytest.mark.parametrize(("users", "headroom", "load"), [(10, 0, 16), (16, 0, 16), (16, 10, 32), (400, 0, 128)])
def test_a_bid_and_its_delivery_are_held_to_the_lowest_load_that_gives_the_fleet(users, headroom, load):
    (offer,) = review_of(own_bid(), applications=[CHAT | {"users": users}], headroom=headroom).tender.offers
    assert offer.point.concurrency == contract_of(offer).point.concurrency == load
