"""Advice says what it does not rest on."""

from dashboard.analysis.plan import purchase_wording
from dashboard.analysis.plan.review import Review
from dashboard.analysis.ranking import wording
from tests.builders import ask, curve, results_of
from tests.plans import purchase_of


def test_a_next_step_carries_its_points_caveat():
    found = ask(results_of(curve("a", (60, 100), (40, 400, 900, {"caveat": "4 of 10 requests failed"}))), max_ttft=400)
    (reading,) = found.readings
    assert wording.offer(reading, reading.next_step, found.query).endswith("though there 4 of 10 requests failed")


def test_a_plan_without_accelerator_counts_does_not_claim_the_fewest():
    results = results_of(curve("a", (60, 100), accelerators=None, accelerators_used=None))
    plan = Review(purchase_of([{"model": "fable", "users": 10}]), results).plan
    assert "only numbers of systems were compared" in purchase_wording.cost(plan)
