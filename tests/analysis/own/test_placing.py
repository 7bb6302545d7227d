from dashboard.analysis.own.placing import under_presets
from dashboard.results.table import to_table
from tests.builders import curve, results_of

PUBLISHED = results_of(
    curve("A", (90, 1000), (30, 3000), (5, 3100)),
    curve("B", (85, 500), (25, 2000), (5, 2100)),
    curve("Old", (90, 50), (5, 60), round="0.7"),
)


def placings(*points, **columns):
    results = PUBLISHED.with_own(to_table(curve("own-1", *points, status="unverified", **columns)))
    return {preset.name: placing for preset, placing in under_presets(results, results.curve("own-1"))}


def test_each_preset_gives_its_own_place_and_says_how_sure_it_is():
    found = placings((70, 900), (28, 2050), (5, 2200), accelerators_used=4, availability="Preview")
    assert [placing.place for placing in found.values()] == ["no. 2 of 3", "no. 1 of 3", "not met"]
    assert found["Chatbot"].remarks == ["A · 8× Unicorn is 46% ahead.", "Level with B · 8× Unicorn: under 5% apart."]
    assert "hidden here, by its availability" in found["Internal tool"].cautions[-1]
    assert found["Power users"].remarks == ["Needs a floor of 70 tokens/s per user to carry 900 tokens/s."]


def test_a_curve_of_an_older_round_is_ranked_in_that_round():
    assert placings((90, 40), (5, 45), round="0.7")["Chatbot"].place == "no. 2 of 2"


def test_no_place_is_claimed_without_anything_comparable():
    alone, load_test = (
        placings((50, 9000), model="new")["Chatbot"],
        placings((50, 9000), source_kind="other")["Chatbot"],
    )
    assert (alone.place, alone.remarks) == ("not ranked", ["No published curve is shown to rank it against."])
    assert load_test.place == "not ranked"
    assert "not an MLPerf run" in load_test.remarks[0]
