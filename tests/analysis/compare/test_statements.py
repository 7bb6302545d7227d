import pytest

from dashboard.analysis.compare import wording
from dashboard.analysis.compare.ratios import pairs_of
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from tests.builders import curve, results_of


def pairs(*curves, **query):
    """The first curve is the baseline."""
    results = results_of(*curves)
    return pairs_of([results.curve(points[0].curve_id) for points in curves], Query.parse(query), NO_RATES)


@pytest.mark.parametrize(
    ("baseline", "other", "level"), [(1000, 1049, True), (1000, 1050, False), (1049, 1000, True), (1060, 1000, False)]
)
def test_a_ratio_is_level_under_five_percent_whichever_is_ahead(baseline, other, level):
    (pair,) = pairs(curve("A", (50, baseline)), curve("B", (50, other)))
    assert pair.at_requirement.level == level
    assert ("level" in wording.remarks(pair.at_requirement)) == level


@pytest.mark.parametrize(("value", "text"), [(0.0456, "0.0456×"), (0.114, "0.11×"), (2, "2.00×"), (10.46, "10.5×")])
def test_a_ratio_keeps_two_decimals_or_three_digits(value, text):
    assert wording.times(value) == text


@pytest.mark.parametrize(
    ("baseline_goes_on", "other_goes_on", "ratio", "remarks"),
    [
        ([], [], "2.00×", ["both curves end here"]),
        ([(10, 900)], [], "at least 2.00×", []),
        ([], [(10, 900)], "at most 2.00×", []),
        ([(10, 1100)], [], "2.00×", ["either may carry more than was measured"]),
        ([(10, 1100)], [(10, 900)], "2.00×", []),
    ],
)
def test_the_end_of_a_curve_bounds_a_ratio_unless_the_other_may_carry_more_too(
    baseline_goes_on, other_goes_on, ratio, remarks
):
    curves = curve("A", (50, 1000), *baseline_goes_on), curve("B", (50, 2000), *other_goes_on)
    (pair,) = pairs(*curves, min_interactivity=20)
    assert (wording.bounded(pair.at_requirement), wording.remarks(pair.at_requirement)) == (ratio, remarks)
    assert any("Both may carry more" in note for note in wording.statement(pair).cautions) == (
        "both curves end here" in remarks
    )
    assert ("as far as they were measured" in wording.statement(pair).sentence) == ("both curves end here" in remarks)


def test_a_ratio_at_equal_load_is_exact_and_names_both_sizes_in_its_own_order():
    (pair,) = pairs(curve("A", (50, 1000), accelerators_used=4), curve("B", (50, 2000)))
    assert [wording.remarks(ratio) for ratio in pair.at_equal_load] == [["8 accelerators against 4"]]


def test_a_band_of_floors_that_only_one_curve_meets_has_no_ratio():
    (pair,) = pairs(curve("A", (50, 1000)), curve("B", (30, 2000)))
    assert [(band.high, band.ratio and band.ratio.value) for band in pair.across_floors] == [(30, 2), (50, None)]


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_the_spread_at_equal_load_is_the_leaders_whichever_is_the_baseline(order):
    curves = {"A": curve("A", (50, 102), (40, 800)), "B": curve("B", (50, 100), (40, 200))}
    (pair,) = pairs(*(curves[name] for name in order))
    assert "A · 8× Unicorn carries 1.02× to 4.00× as much." in wording.statement(pair).common_ground


@pytest.mark.parametrize(("first", "level"), [(100, True), (150, False)])
def test_a_lead_from_a_gap_is_called_level_at_equal_load_only_if_every_shared_load_is(first, level):
    dense = curve("A", (90, first), (80, 200), (21, 900), (19, 1000))
    sparse = curve("B", (90, 100), (80, 200), (19, 1000, 100, {"concurrency": 8}))
    (pair,) = pairs(dense, sparse, min_interactivity=20)
    assert ("at equal load they are level" in wording.statement(pair).sentence) == level


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_when_one_curve_misses_the_limits_the_other_is_named_and_there_is_no_ratio(order):
    curves = {"A": curve("A", (50, 100)), "B": curve("B", (10, 900))}
    found = pairs(*(curves[name] for name in order), min_interactivity=20)
    assert found[0].at_requirement is None
    assert wording.overview(found).sentence == "A · 8× Unicorn meets your limits and B · 8× Unicorn does not."


@pytest.mark.parametrize(("runner_up", "level"), [(960, True), (900, False)])
def test_the_leader_of_three_is_level_only_with_a_close_runner_up(runner_up, level):
    found = pairs(curve("A", (50, 100)), curve("B", (50, runner_up)), curve("C", (50, 1000)))
    sentence = wording.overview(found).sentence
    assert "C · 8× Unicorn leads these 3" in sentence
    assert ("B · 8× Unicorn is level" in sentence) == level


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_an_own_curve_without_a_round_is_compared_in_the_published_ones(order):
    curves = {"A": curve("A", (50, 100)), "B": curve("own-1", (50, 200), round=None)}
    (pair,) = pairs(*(curves[name] for name in order))
    assert (pair.answer.selection.round, pair.at_requirement.value) == ("1.0", 2 if order == "AB" else 0.5)


@pytest.mark.parametrize(("length", "comparable"), [(899, False), (900, True), (1100, True), (1120, False)])
def test_load_tests_have_a_ratio_while_their_lengths_are_within_a_tenth(length, comparable):
    test = {"source_kind": "other", "input_tokens_mean": 500}
    curves = (
        curve(name, (50, 100), output_tokens_mean=tokens, **test) for name, tokens in (("A", 1000), ("B", length))
    )
    (pair,) = pairs(*curves)
    assert (pair.at_requirement is not None) == comparable


@pytest.mark.parametrize(("used", "ending"), [((4, 4), "differ."), ((4, 8), "differ at 1 of them.")])
def test_the_statement_counts_the_shared_loads_at_which_sizes_differ(used, ending):
    points = ((50, 100, 100, {"accelerators_used": count}) for count in used)
    (pair,) = pairs(curve("A", *points), curve("B", (50, 200), (50, 300)))
    assert "At the 2 concurrencies that both measured" in wording.statement(pair).common_ground
    assert wording.statement(pair).common_ground.endswith(f"Accelerator counts {ending}")


@pytest.mark.parametrize(("load", "power", "never"), [(2, 1.0, True), (1, None, False)])
def test_a_missing_divisor_is_not_taken_for_a_lack_of_shared_loads(load, power, never):
    rated = curve("A", (50, 100, 100, {"power_kw": 1.0}), (40, 200, 100, {"concurrency": 4}))
    (pair,) = pairs(rated, curve("B", (50, 100), concurrency=load, power_kw=power), rank_by="kw")
    assert ("never measured at the same" in (wording.statement(pair).common_ground or "")) == never
