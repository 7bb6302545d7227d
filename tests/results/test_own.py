import pytest

from dashboard.results.own import as_own, corrected
from tests.builders import curve

DETAILS = {"system": "Rig", "model": "fable", "accelerator": "Unicorn", "accelerators": 8, "availability": "Available"}


def test_an_id_follows_the_content_and_not_the_order_or_the_claims():
    points = curve("A", (50, 100), (20, 400))
    claimed = [
        point._replace(curve_id="other", status="provisional", system_tps=point.system_tps * 1.0) for point in points
    ]
    assert as_own(points)[0].curve_id == as_own(claimed[::-1])[0].curve_id
    assert as_own(points)[0].curve_id != as_own(curve("A", (50, 100), (20, 401)))[0].curve_id


@pytest.mark.parametrize(
    ("had", "used", "has", "uses"),
    [(None, None, 4, 4), (8, 8, 4, 4), (48, 32, 24, 16), (48, 32, 10, None), (48, None, 24, None), (8, 8, None, None)],
)
def test_a_corrected_count_keeps_the_share_that_each_point_used(had, used, has, uses):
    points = curve("A", (50, 100), accelerators=had, accelerators_used=used)
    (point,) = corrected(points, **DETAILS | {"accelerators": has})
    assert (point.accelerators, point.accelerators_used) == (has, uses)


def test_a_correction_takes_any_spelling_of_a_model_and_claims_nothing():
    (point,) = corrected(curve("A", (50, 100)), **DETAILS | {"model": "openai/GPT-OSS-120B"})
    assert (point.model, point.system, point.status, point.system_tps) == ("gpt-oss-120b", "Rig", "unverified", 100)
