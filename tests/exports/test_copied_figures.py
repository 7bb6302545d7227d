import pytest

from dashboard.analysis.query.rates import Quote, Rates
from dashboard.exports.citation import citation
from tests.builders import ask, curve, results_of


@pytest.mark.parametrize("rank_by", ["dollar", "system"])
def test_a_citation_is_confidential_if_it_gives_a_price_away(rank_by):
    found = ask(results_of(curve("A", (50, 100))), Rates.of({"A": Quote(price=4, per="system-hour")}), rank_by=rank_by)
    assert citation(found, found.first).startswith("Confidential") == (rank_by == "dollar")


@pytest.mark.parametrize(("workload", "whole"), [("agentic", False), ("single-turn", True)])
def test_only_single_turn_figures_are_of_the_whole_run(workload, whole):
    found = ask(results_of(curve("A", (50, 100), workload=workload)))
    text = citation(found, found.first)
    assert ("Whole-run" in text, "first conversation ends" in text) == (whole, not whole)
