import pytest

from dashboard.analysis.plan.bids import evidence, wording
from dashboard.analysis.plan.bids.claim import Stated
from dashboard.analysis.plan.bids.price import read_price
from dashboard.analysis.query.rates import Quote
from tests.bids import CHAT, PUBLISHED, RESULT, catalogue, citing, own_bid, review_of

DEEPSEEK = "1.0.0.deepseek-v4_1-flash.mlperf_agentic_inference_dataset.1"


def changed(load, **figures):
    names = ("load", "tps", "speed", "ttft")
    return [
        tuple((dict(zip(names, row, strict=True)) | figures).values()) if row[0] == load else row for row in PUBLISHED
    ]


def offer_of(bid, **rest):
    (offer,) = review_of(bid, **rest).tender.offers
    return offer


@pytest.mark.parametrize(
    "bid",
    [
        own_bid(),
        citing(),
        citing(points=[(128, 8900, 70.2, 452), (64, "6,356", 100, "0.3 s")], accelerator="Unicorn NVL8"),
        own_bid(availability="Preview", available_by="2030-06-30", percentile="P99"),
        own_bid(points=changed(128, tps=9790)),
        own_bid(availability="Available now", currency="US dollars", remarks="Thank you for asking."),
        citing(result_id=f"MLPerf ID {RESULT}", remarks="Delivery is estimated at 6 weeks. No additional charges."),
        citing(result_id=f"https://example.org/results/{RESULT}/tree", currency="USD ($)"),
        own_bid(points=[*PUBLISHED, (512, 11200, 25, 3000)]),
    ],
)
def test_a_sound_bid_is_compliant(bid):
    offer = offer_of(bid)
    assert [(check.result, check.question) for check in offer.checks] == [("pass", "")] * 7
    assert (offer.verdict, offer.rank, offer.annual_cost) == ("compliant", 1, 4 * 30 * 8760)
    assert offer.point.concurrency == 128 and offer.curve.label == "Alder"


CELLS = [
    ("cited_result", "fail", citing(model="other"), "is for fable, not other"),
    ("cited_result", "fail", citing(accelerator="Griffin"), "ran on 8× Unicorn, not 8× Griffin"),
    ("cited_result", "fail", citing(accelerators=4), "ran on 8× Unicorn, not 4× Unicorn"),
    ("cited_result", "fail", citing() | {"points": [{"accelerators_used": 2}]}, "not on 2 accelerators"),
    ("cited_result", "fail", citing(points=[(128, 9100, 70.2, 451)]), "has 8,902 tokens/s; the bid says 9,100"),
    ("cited_result", "fail", citing(points=[(128, 8902, 72, 400)]), "70.1 tokens/s per user and 452 ms"),
    ("cited_result", "ask", own_bid(result_id="1.0.0.fable.prompts.9"), "is not in this catalogue"),
    ("cited_result", "ask", citing(points=[(250, 10100, 51, 490)]), "no point at concurrency 250"),
    ("benchmark", "fail", own_bid(model="Kimi K3"), "measured on Kimi K3, not fable"),
    ("benchmark", "fail", own_bid(division="Serviced"), "Serviced, not Standardized"),
    ("benchmark", "ask", own_bid(points=PUBLISHED[1:]), "no result ID and 6 points"),
    ("benchmark", "ask", own_bid(source_kind="other"), "not an MLPerf run"),
    ("availability", "fail", own_bid(availability="RDI"), "The system is RDI"),
    ("availability", "fail", own_bid(available_by="2030-07-01"), "1 day after the purchase date of 2030-06-30"),
    ("availability", "ask", own_bid(availability=""), "not stated"),
    ("availability", "ask", own_bid(availability="in stock"), "“in stock” is unclear"),
    ("availability", "ask", own_bid(availability="Preview"), "without a date"),
    ("availability", "ask", own_bid(available_by="06/07/2030"), "unclear"),
    *(
        ("availability", "ask", citing(availability=words), f"“{words}” is unclear")
        for words in ("Not yet available", "Available from June 2031", "Q4 2031")
    ),
    ("availability", "ask", citing(remarks="It will not ship before 2032."), "suggest a delay"),
    ("cited_result", "ask", citing(remarks="The result is for a similar system."), "suggest another system"),
    ("benchmark", "ask", own_bid(remarks="last row estimated"), "“last row estimated”"),
    *(("price", "ask", own_bid(currency=words), "may change") for words in ("k USD", "USD '000", "USD (thousands)")),
    ("verification", "ask", own_bid(promise="No"), "no review is promised"),
    ("verification", "ask", own_bid(promise="", status="verified"), "It says verified, but"),
    ("capacity", "fail", own_bid(points=[(c, t, s, 900) for c, t, s, _ in PUBLISHED]), "The closest has 900 ms"),
    ("capacity", "fail", own_bid(quantity=3), "The bid offers 3 systems, and the demand takes 4 at 128"),
    ("capacity", "ask", own_bid(points=changed(64, ttft=640)), "run at about 100 concurrent requests"),
    ("capacity", "ask", own_bid(percentile="P90"), "at P90, and P95 was asked for"),
    ("capacity", "ask", own_bid(percentile="Mean"), "are means"),
    ("capacity", "ask", own_bid(quantity=""), "no quantity; the demand takes 4 systems"),
    ("capacity", "ask", own_bid(points=changed(256, ttft="slow")), "concurrency 256: “slow” is not a number"),
    ("capacity", "ask", own_bid(points=[(c, t, s, "") for c, t, s, _ in PUBLISHED]), "lacks a figure"),
    ("plausibility", "ask", own_bid(points=changed(128, tps=9800)), "9,800 tokens/s; the best published"),
    ("plausibility", "ask", own_bid(points=changed(128, ttft=400)), "is 452 ms"),
    ("plausibility", "ask", own_bid(points=[*PUBLISHED, (512, 11300, 25, 3000)]), "with at best 10,191"),
    ("plausibility", "ask", own_bid(accelerators=4), "scaled to 4 accelerators"),
    ("plausibility", "ask", own_bid(points=changed(4, tps=7900), accelerator="X1"), "make about 801 tokens/s"),
    ("price", "ask", own_bid(price=""), "No price"),
    ("price", "ask", own_bid(per=""), "unit of its price is not stated"),
    ("price", "ask", own_bid(per="month"), "unclear: “month”"),
    ("price", "ask", own_bid(currency="EUR"), "in EUR, and the purchase in USD; nothing is converted"),
    ("price", "ask", own_bid(price="€30"), "in EUR"),
]


@pytest.mark.parametrize(("name", "result", "bid", "said"), CELLS, ids=[f"{one[0]}: {one[3]}" for one in CELLS])
def test_each_cell_of_the_table_of_checks(name, result, bid, said):
    offer = offer_of(bid)
    check = offer.check(name)
    assert check.result == result and said in check.reason
    assert bool(check.question) == (result == "ask")
    if result == "fail":
        assert (offer.verdict, offer.rank) == ("fails", None)
    else:
        assert offer.verdict == "ask" and offer.questions == [check]
    assert name != "price" or (offer.annual_cost, offer.rank) == (None, None)


@pytest.mark.parametrize(("system", "result"), [("HGX H200 server", "ask"), ("GB300 rack", "pass"), ("Box", "pass")])
def test_a_system_named_for_another_chip_than_its_result_is_asked_about(system, result):
    offer = offer_of(citing(system=system, accelerator="", accelerators=""), results=catalogue(accelerator="GB300"))
    assert offer.check("cited_result").result == result


@pytest.mark.parametrize(("chip", "result"), [("NVIDIA Blackwell Ultra", "pass"), ("Hopper", "fail")])
def test_a_chip_may_be_named_by_its_family(chip, result):
    assert (
        offer_of(citing(accelerator=chip), results=catalogue(accelerator="GB300")).check("cited_result").result
        == result
    )


@pytest.mark.parametrize("remarks", ["Rate is per GPU.", "Storage is not included.", "Support per year 40000"])
def test_a_remark_that_may_change_the_cost_is_asked_about(remarks):
    assert offer_of(citing(remarks=remarks)).check("price").result == "ask"


def test_the_catalogue_outweighs_the_bidders_word():
    offer = offer_of(citing(), results=catalogue(availability="RDI", division="Serviced", status="provisional"))
    assert [offer.check(name).result for name in ("benchmark", "availability", "verification")] == [
        "fail",
        "fail",
        "ask",
    ]


def test_only_published_figures_are_ever_verified():
    assert offer_of(citing()).curve.head.status == "verified"
    for bid in (own_bid(status="verified"), citing(points=changed(128, tps=9999), status="verified")):
        assert {(point.status, point.result_id) for point in offer_of(bid).curve.points} == {("unverified", None)}


def test_a_point_beside_a_cited_result_counts_only_once_the_buyer_accepts_it():
    review = review_of(citing(points=[(200, 9900, 51, 490)]))
    assert review.tender.offers[0].point.concurrency == 128
    accepted = type(review)(review.overruled("b1", "cited_result", "pass", "Saw the files"), review.results)
    (offer,) = accepted.tender.offers
    assert (offer.point.concurrency, offer.fleet.systems, offer.curve.head.status) == (200, 2, "unverified")
    assert offer.check("verification").result == "ask"


def test_a_fleet_that_misses_at_its_own_load_fails():
    points = [(16, 2549, 160, 900), (64, 6355, 100, 800), (128, 8902, 70, 451)]
    check = offer_of(own_bid(points=points), applications=[CHAT | {"users": 40}]).check("capacity")
    assert check.result == "fail" and "900 ms" in check.reason and "800 ms" in check.reason


def test_seconds_under_a_header_of_milliseconds_are_questioned_and_not_ranked():
    review = review_of(own_bid(points=[(c, t, s, round(ms / 100, 1)) for c, t, s, ms in PUBLISHED]))
    (offer,) = review.tender.offers
    assert "looks like seconds" in offer.check("plausibility").question
    assert (offer.verdict, offer.rank, review.plan.orders) == ("ask", None, [])


@pytest.mark.parametrize(
    ("terms", "quote", "asks"),
    [
        ("USD per system-hour", Quote(3000), False),
        ("$/system/hr", Quote(3000), False),
        ("usd per hour per system, on demand", Quote(3000, billing="when-used"), False),
        ("USD per system, over 36 months", Quote(3000, "purchase", 3), False),
        ("USD per system-hour, 3-year term", Quote(3000), False),
        ("USD per system-hour, excl. support", Quote(3000), True),
        ("USD per system", None, True),
        ("USD per system per month, 3 years", None, True),
        ("USD per hour", None, True),
        ("per system-hour", None, True),
        ("EUR per system-hour", None, True),
        ("SEK per system-hour", None, True),
        ("USD per system-hour or per GPU-hour", None, True),
    ],
)
def test_free_text_price_terms(terms, quote, asks):
    price = read_price({"price": "3000", "price_terms": terms}, "USD")
    assert (price.quote, bool(price.doubts)) == (quote, asks)


def test_no_published_point_contradicts_itself(published):
    curves = [curve for model in published.curve_counts for curve in published.of_model(model).curves]
    assert curves
    for curve in curves:
        points = [Stated.of(point, 95) for point in curve.steps]
        assert not [*evidence.contradictions(points, curve.head.accelerators, "agentic")]
        assert not evidence.in_seconds(points)


def test_a_forged_and_a_late_bid_fail_and_the_dearest_leads(published):
    lot = {"name": "Agent", "model": "DeepSeek-V4.1-Flash", "max_ttft": 500, "min_interactivity": 50, "users": 400}
    same = {"model": "DeepSeek-V4.1-Flash", "accelerator": "NVIDIA GB300", "accelerators": 4, "quantity": 1}
    review = review_of(
        citing("Forged", [(1024, 58900, 56.7, 310)], result_id=DEEPSEEK, price=30, **same),
        own_bid("Late", [(900, 60000, 70, 300)], availability="RDI", available_by="2030-12-31", price=20, **same),
        citing("Honest", [(512, 35200, 80.2, 418), (256, 22100, 105, 243)], result_id=DEEPSEEK, price=44, **same),
        applications=[lot],
        results=published,
    )
    honest, forged, late = review.tender.offers
    assert [(one.bidder, one.verdict, one.rank) for one in (honest, forged, late)] == [
        ("Honest", "compliant", 1),
        ("Forged", "fails", None),
        ("Late", "fails", None),
    ]
    assert "has 49,702 tokens/s and 4,872 ms; the bid says 58,900 tokens/s and 310 ms" in forged.checks[0].reason
    assert "RDI" in late.check("availability").reason and "184 days after" in late.check("availability").reason
    assert "1 point," in late.check("benchmark").reason
    assert wording.headline(review.tender) == "Honest leads at $385,440 a year"
    assert [order.fleet.curve.label for order in review.plan.orders] == ["Honest"]


@pytest.mark.parametrize(("price", "said"), [(30, "with a tie in 1 lot"), (31, "Alder leads")])
def test_nobody_is_said_to_lead_a_lot_in_which_bidders_tie(price, said):
    bids = citing("Alder", lot="Chat"), citing("Birch", lot="Chat", price=price)
    headline = wording.headline(review_of(*bids, applications=[CHAT, CHAT | {"name": "Search"}]).tender)
    assert said in headline and "$1.05M a year" in headline


@pytest.mark.parametrize(
    ("terms", "asks"),
    [("Net 30", False), ("Payment: net 45 days.", False), ("Net 30, plus set-up", True), ("net 30%", True)],
)
def test_the_days_allowed_for_payment_do_not_bear_on_the_price(terms, asks):
    price = read_price({"price": "30", "per": "system-hour", "currency": "USD", "price_terms": terms}, "USD")
    assert (price.quote.price, bool(price.doubts)) == (30, asks)
