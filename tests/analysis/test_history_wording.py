import pytest

from dashboard.analysis import history
from dashboard.results.history import InferenceResult, Round


def rounds(*winners):
    """From (tokens/s, accelerators), the oldest first."""
    found = []
    for number, (tps, count) in enumerate(winners, start=1):
        names = {"submitter": "Acme", "system": "Box", "division": "closed", "obtained": "log read"}
        best = InferenceResult(tokens_per_s=tps, accelerators=count, **names)
        counts = {"candidates": 3, "candidates_with_figure": number}
        undated = {"date": None, "date_basis": None}
        found.append(Round(round=f"{number}.0", best_system=best, best_per_accelerator=best, **counts, **undated))
    return found


def test_the_headline_is_the_best_of_any_round_and_the_summary_says_when_the_newest_is_lower():
    found = rounds((800, 8), (9000, 72), (4000, 16))
    assert history.headline(found).endswith("9,000 tokens/s, in v2.0 on 72 accelerators.")
    assert "v3.0, is lower: 4,000 on 16 accelerators." in history.summary(found)
    assert "from 100 in v1.0 to 250 in v3.0." in history.summary(found)


@pytest.mark.parametrize(("winners", "grew"), [([(800, 8)], False), ([(800, 8), (1600, 8)], True)])
def test_growth_takes_two_rounds_and_a_record_is_not_called_lower(winners, grew):
    summary = history.summary(rounds(*winners))
    assert "is lower" not in summary
    assert ("went from" in summary) == grew


def test_candidates_without_a_figure_are_told_apart():
    assert list(map(history.candidates, rounds(*[(800, 8)] * 3)))[1:] == ["3 (2 with tokens/s)", "3"]
