"""The readings that the shipped figures must give."""

import pytest

from dashboard.analysis.ranking import wording
from tests.builders import ask


def throughputs(answer):
    return [reading.point and round(reading.point.system_tps) for reading in answer.readings]


@pytest.mark.parametrize(
    ("model", "percentile", "tps", "concurrency", "next_tps", "next_ttft"),
    [
        ("deepseek-r1", 95, 82_686, 512, 131_440, 444),
        ("deepseek-r1", 90, 131_440, 1024, None, None),
        ("gpt-oss-120b", 95, 41_221, 140, 948_369, 588),
    ],
)
def test_single_turn_readings(published, model, percentile, tps, concurrency, next_tps, next_ttft):
    (reading,) = ask(published, model=model, max_ttft=400, ttft_percentile=percentile, min_interactivity=20).readings
    assert (round(reading.point.system_tps), reading.point.concurrency) == (tps, concurrency)
    if next_tps:
        assert (round(reading.next_step.value), reading.next_step.changes) == (next_tps, {"max_ttft": next_ttft})


def test_a_miss_at_lower_concurrency_does_not_end_the_search(published):
    (reading,) = ask(published, model="deepseek-r1", max_ttft=400).readings
    verdicts = dict(zip((point.concurrency for point in reading.curve.points), reading.qualifying, strict=True))
    assert (verdicts[256], verdicts[512]) == (False, True)


def test_the_opening_view(published):
    answer = ask(published, max_ttft=400, min_interactivity=20)
    assert answer.query.model == "deepseek-v4_1-flash"
    assert throughputs(answer) == [33_555, 22_094, 21_068, None]
    assert answer.readings[-1].curve.submitter == "Krai"
    assert [(lead.level, lead.gap) for lead in answer.leads] == [(False, None), (True, None)]
    assert wording.tally(answer) == "3 of 4 systems meet your limits."


def test_a_lead_that_twenty_milliseconds_would_undo_is_flagged(published):
    answer = ask(published, model="deepseek-v4_1-flash", max_ttft=420, min_interactivity=20)
    assert wording.headline(answer).startswith("NVIDIA · 4× GB300 leads with 35,185 tokens/s")
    (caution,) = wording.cautions(answer)
    assert "Rubin has none between 256 and 512" in caution and "440 ms" in caution


def test_a_gap_between_points_is_not_a_lead(published):
    answer = ask(published, model="kimi-k3", min_interactivity=30)
    assert throughputs(answer) == [16_172, 5_957, 5_897, 2_976]
    assert wording.accelerators_used(answer.first.point) == "32 of 48"
    assert [lead.gap for lead in answer.leads] == [None, None, (80, 448)]


def test_ranking_per_accelerator_moves_the_reading(published):
    assert ask(published, model="kimi-k3", min_interactivity=60).first.point.concurrency == 192
    first = ask(published, model="kimi-k3", min_interactivity=60, rank_by="accelerator").first
    assert (first.point.concurrency, round(first.value)) == (193, 293)


def test_with_nothing_met_the_closest_is_named(published):
    answer = ask(published, model="kimi-k3", max_ttft=400, min_interactivity=20)
    assert wording.headline(answer) == "No system meets your limits. The closest is NVIDIA · 48× Rubin, at 705 ms."


def test_per_kw_counts_only_those_with_power_and_flags_estimates(published):
    answer = ask(published, model="qwen3_6-35b-a3b", min_interactivity=10, rank_by="kw")
    assert "ranks first of the 2 with power figures: at least 4,180" in wording.headline(answer)
    assert [reading.unranked for reading in answer.readings] == [None, None, "no power figure", "no power figure"]
    assert "estimate for some" in wording.cautions(answer)[0]


def test_a_cpu_only_system_is_not_ranked_per_accelerator(published):
    intel = ask(published, model="qwen3_6-35b-a3b", rank_by="accelerator").readings[-1]
    assert (intel.curve.label, intel.rank) == ("Intel · 2× Xeon 6980P", None)
    assert intel.unranked == "no accelerators (CPU only)"


def test_the_catalogue_holds_what_its_readme_says(published):
    table = published.table
    curves = table.drop_duplicates("curve_id")
    assert (len(table), len(curves), table["model"].nunique()) == (145, 15, 6)
    assert ((curves["status"] == "verified") == curves["result_id"].notna()).all()
    assert curves.loc[curves["round"].isna(), "status"].tolist() == ["unverified"]
    assert curves[["status_basis", "source_url", "retrieved", "obtained"]].notna().all().all()
    assert curves["organization"].isna().sum() == 1
