import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.analysis.compare.claims import claim_between
from dashboard.analysis.compare.ratios import pairs_of
from dashboard.analysis.compare.wording import overview, statement
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES, HourlyRate, Quote, Rates
from dashboard.analysis.ranking.previews import preview_warning
from tests.builders import curve, results_of

GOOGLE, NVIDIA = "1.0.0.kimi-k3.mlperf_agentic_inference_dataset.1", "1.0.0.kimi-k3.agentic_combined.1"
STACK = {"precision": "FP8", "speculative_decoding": "off", "software": "Loom 1.0"}


def pairs(results, *ids, rates=NO_RATES, **query):
    return pairs_of([results.curve(curve_id) for curve_id in ids], Query.parse(query), rates)


def pair_of(baseline, other, **query):
    return pairs(results_of(baseline, other), baseline[0].curve_id, other[0].curve_id, **query)[0]


@pytest.mark.parametrize("order", [(GOOGLE, NVIDIA), (NVIDIA, GOOGLE)])
def test_kimis_double_lead_is_shown_to_be_a_gap_and_a_size(published, order):
    said = statement(pairs(published, *order, min_interactivity=30)[0])
    assert said.sentence == (
        "At your limits, NVIDIA · 48× GB300 carries 1.98× as much as Google · 32× GB300, "
        "but at equal load they are level."
    )
    gap, size = said.cautions
    assert "Google · 32× GB300 has none between 80 and 448" in gap
    assert "uses 48 accelerators against 32. Per accelerator, these two points give 1.32×" in size
    assert said.common_ground == (
        "Same precision, speculative decoding and software. "
        "At all 10 concurrencies that both measured, their throughput is within 5%."
    )
    assert said.claim.kind == "Different sizes"


def test_at_sixty_tokens_kimis_two_are_level_on_the_same_hardware(published):
    said = statement(pairs(published, GOOGLE, NVIDIA, min_interactivity=60)[0])
    assert said.sentence.endswith("are level (1.04×).")
    assert said.claim.kind == "Same hardware and software"
    assert not any("accelerators" in caution for caution in said.cautions)


points = st.lists(st.tuples(st.integers(1, 12), st.integers(1, 500), st.integers(1, 9)), min_size=1, max_size=6)


@given(points, points, st.integers(1, 26), st.integers(1, 9))
def test_the_bands_agree_with_a_plain_search_at_any_floor(first, second, half_floor, limit):
    floor = half_floor / 2
    bands = pair_of(curve("A", *first), curve("B", *second), max_ttft=limit).across_floors
    inside = [band for band in bands if band.low < floor <= band.high]
    found = [side and side.value for band in inside for side in (band.baseline, band.other)] or [None, None]
    assert found == [
        max((tps for speed, tps, wait in one if speed >= floor and wait <= limit), default=None)
        for one in (first, second)
    ]


def test_equal_load_pairs_only_what_both_measured_and_never_an_offline_run():
    offline = {"offline": "dedicated", "concurrency": 64}
    baseline = curve("A", (50, 100), (40, 150), (1, 900, 100, offline))
    other = curve("B", (50, 120), (40, 300), (30, 400), (1, 990, 100, offline))
    pair = pair_of(baseline, other, min_interactivity=45)
    assert [(one.other.point.concurrency, one.value) for one in pair.at_equal_load] == [(1, 1.2), (2, 2)]
    assert "B · 8× Unicorn carries 1.20× to 2.00× as much" in statement(pair).common_ground


@pytest.mark.parametrize(
    ("baseline", "other", "bound"),
    [
        ([(50, 100), (5, 99)], [(50, 200)], "carries at least 2.00×"),
        ([(50, 100)], [(50, 200), (5, 199)], "carries at most 2.00×"),
        ([(50, 100), (5, 101)], [(50, 200)], "carries 2.00×"),
        ([(50, 100)], [(50, 200), (5, 201)], "carries 2.00×"),
        ([(50, 100)], [(50, 200)], "carries 2.00×"),
    ],
)
def test_a_reading_at_the_end_of_a_curve_bounds_the_ratio_unless_the_other_may_carry_more(baseline, other, bound):
    said = statement(pair_of(curve("A", *baseline), curve("B", *other), min_interactivity=20))
    assert bound in said.sentence
    endings = ("it was not measured beyond its reading.", "neither was measured beyond its reading.")
    assert any(caution.endswith(endings) for caution in said.cautions)


@pytest.mark.parametrize(
    ("columns", "why"),
    [
        ({"model": "other"}, "different models"),
        ({"round": "0.7"}, "different rules (v0.7 and v1.0)"),
        ({"round": None}, "different rules"),
        ({"workload": "agentic"}, "one workload is agentic"),
        ({"curve_id": "own-1", "source_kind": "other"}, "not an MLPerf run"),
    ],
)
def test_unlike_runs_get_no_ratio_of_any_kind(columns, why):
    pair = pair_of(curve("A", (50, 100)), curve("B", (50, 200), **columns))
    assert (pair.at_requirement, pair.at_equal_load, pair.across_floors) == (None, [], [])
    assert why in statement(pair).sentence


def test_an_own_run_that_states_no_round_is_compared_and_called_unverified():
    own = curve("B", (50, 200), curve_id="own-1", round=None, status="unverified")
    said = statement(pair_of(curve("A", (50, 100)), own, min_interactivity=20))
    assert "(unverified) carries 2.00×" in said.sentence
    assert "They differ in review status." in said.cautions[-1]


def test_the_ratio_follows_the_ranked_metric_and_needs_both_divisors():
    small, large = curve("A", (50, 100), power_kw=5.0), curve("B", (50, 300), accelerators_used=16)
    assert "3.00× as much as A · 8× Unicorn, on 16 accelerators against 8" in statement(pair_of(small, large)).sentence
    assert "1.50× as much per accelerator" in statement(pair_of(small, large, rank_by="accelerator")).sentence
    assert "no power figure for B" in statement(pair_of(small, large, rank_by="kw")).sentence
    rates = Rates({"A": HourlyRate(per_system=1), "B": HourlyRate(per_system=6)})
    cheap = statement(pair_of(small, large, rank_by="dollar", rates=rates)).sentence
    assert "A · 8× Unicorn carries 2.00× as much for the money" in cheap


@pytest.mark.parametrize(("rank_by", "rented", "said"), [("dollar", True, 1), ("dollar", False, 0), ("kw", True, 0)])
def test_a_purchase_against_a_rental_says_what_it_leaves_out(rank_by, rented, said):
    bought = Quote(50_000, "purchase", 4)
    rates = Rates.of({"A": bought, "B": Quote(6) if rented else bought}, "USD")
    pair = pair_of(*(curve(name, (50, 100), power_kw=5.0) for name in "AB"), rank_by=rank_by, rates=rates)
    caution = "the price of A · 8× Unicorn leaves out electricity, hosting, staff and finance"
    assert " ".join(statement(pair).cautions).count(caution) == said


@pytest.mark.parametrize(("power_kw", "left_out"), [(5.0, "hosting"), (None, "electricity, hosting")])
def test_an_electricity_price_counts_only_with_a_power_figure(power_kw, left_out):
    rates = Rates.of({"A": Quote(50_000, "purchase", 4, 0.2), "B": Quote(6)}, "USD")
    pair = pair_of(*(curve(name, (50, 100), power_kw=power_kw) for name in "AB"), rank_by="dollar", rates=rates)
    assert f"leaves out {left_out}, staff" in " ".join(statement(pair).cautions)


def test_of_three_the_headline_names_the_leader_and_no_ratio():
    results = results_of(curve("A", (50, 100)), curve("B", (50, 300)), curve("C", (30, 295)))
    headline = {floor: overview(pairs(results, *"ABC", min_interactivity=floor)).sentence for floor in (20, 40, 60)}
    assert "B · 8× Unicorn leads these 3 with at least 300 tokens/s, but C · 8× Unicorn is level" in headline[20]
    assert "leads the 2 that can be ranked" in headline[40]
    assert headline[60] == "None of these 3 systems meets your limits."


@pytest.mark.parametrize(
    ("columns", "kind"),
    [
        ({"accelerator": "H100-SXM"}, "Same hardware and software"),
        ({"software": "Loom 2.0"}, "Same hardware, other software"),
        ({"precision": None}, "Same hardware, software not fully disclosed"),
        ({"accelerators_used": 4}, "Different sizes"),
        ({"accelerator": "NVIDIA H100-PCIe-80GB"}, "One chip vendor's generations"),
        ({"accelerator": "NVIDIA Rubin GPU"}, "One chip vendor's generations"),
        ({"accelerator": "MI300X", "accelerators_used": 4}, "Rivals, at different sizes"),
        (
            {"accelerator": None, "accelerators": 0, "accelerators_used": 0, "cpu": "Xeon 6"},
            "Rivals, at different sizes",
        ),
        ({"accelerator": "Unicorn"}, "Different accelerators"),
        ({"accelerator": None}, "Hardware not fully disclosed"),
        ({"accelerators_used": None}, "Hardware not fully disclosed"),
    ],
)
def test_the_kind_of_claim(columns, kind):
    (point,) = curve("A", (50, 100), accelerator="NVIDIA H100-SXM-80GB", **STACK)
    assert claim_between(point, point._replace(**columns)).kind == kind


@pytest.mark.parametrize(
    ("due", "purchase_by", "says"),
    [
        ("2027-01-09", None, "which has passed"),
        ("2027-01-10", None, None),
        ("2027-03-02", datetime.date(2027, 3, 1), "after your purchase date of 2027-03-01"),
        ("2027-03-01", datetime.date(2027, 3, 1), None),
        (None, None, "states no date"),
    ],
)
def test_a_preview_is_flagged_when_overdue_or_too_late(due, purchase_by, says):
    (point,) = curve("A", (50, 100), availability="Preview", available_by=due)
    today = datetime.date(2027, 1, 10)
    warning = preview_warning(point, today, purchase_by)
    assert says in warning if says else warning is None
    assert preview_warning(point._replace(availability="Available"), today, purchase_by) is None


@pytest.mark.parametrize(("prompt", "comparable"), [(1010, True), (8192, False)])
def test_load_tests_get_a_ratio_only_at_like_prompt_lengths(prompt, comparable):
    run = {"source_kind": "other", "output_tokens_mean": 1024}
    pair = pair_of(
        curve("own-1", (50, 100), input_tokens_mean=1024, **run),
        curve("own-2", (50, 200), input_tokens_mean=prompt, **run),
    )
    assert bool(pair.at_requirement) == comparable
    assert comparable or "8,192 tokens in, 1,024 out against 1,024 tokens in" in statement(pair).sentence
