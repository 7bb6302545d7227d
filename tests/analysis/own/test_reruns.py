"""Runs of the benchmark's client, from their files to a verdict and a rank. The published curves here are fictional."""

import pytest

from dashboard.analysis.compare.focus import why_no_ratio
from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prompts import PublishedPrompts
from dashboard.exports.citation import cited_standing
from dashboard.exports.job import Job
from dashboard.results.own import as_own, corrected
from tests.builders import ask, curve, results_of
from tests.readers.files import curves_at, save, summary

BOUGHT = {"model": "deepseek-r1", "dataset": "deepseek_r1_eval", "concurrency": 8, "duration_s": 1200}
BOUGHT |= {"input_tokens_mean": 800, "output_tokens_mean": 4000}


def client_run(
    folder, *, served="/mnt/ada/R1-v2", meant="deepseek-r1", label="perf", file="deepseek_r1_eval.parquet", **run
):
    """800 tokens/s at concurrency 8, as the published curve has."""
    seconds, prompts, replies = run.get("seconds", 1200), run.get("prompts", 800), run.get("replies", 4000)
    datasets = [
        {"name": "quiz", "type": "accuracy", "path": "quiz.csv"},
        {"name": label, "path": file and f"/ada/{file}"},
    ]
    config = {"submission_ref": {"model": meant}, "model_params": {"name": served}, "datasets": datasets}
    lengths = {
        "input_sequence_lengths": {"avg": prompts},
        "output_sequence_lengths": {"total": 800 * seconds, "avg": replies},
    }
    save(folder / "c8/config.yaml", config)
    save(folder / "c8/performance/result_summary.json", summary(8, duration_ns=seconds * 1e9, **lengths))
    [points], _ = curves_at(folder)
    return as_own(points)


def beside_published(points, **columns):
    results = results_of(curve("bought", (50, 800, 2000), **BOUGHT | columns), points)
    return results, results.curve(points[0].curve_id)


def accept(points, **columns):
    results, ours = beside_published(points, **columns)
    return Acceptance(ours, Contract(results.curve("bought"), Query()))


def test_the_reference_and_the_file_name_identify_a_rerun_with_free_labels(tmp_path):
    points = client_run(tmp_path)
    assert (points[0].model, points[0].dataset) == ("deepseek-r1", "deepseek_r1_eval")
    assert "ada" not in repr(points).replace(tmp_path.name, "")
    found = accept(points)
    assert found.at_requirement.verdict == "pass" and "dataset" not in " ".join(found.cautions)


@pytest.mark.parametrize("names", [{"file": "prompts.parquet"}, {"file": None}])
def test_an_unknown_dataset_with_the_published_lengths_is_taken_on_trust(tmp_path, names):
    found = accept(client_run(tmp_path, **names))
    assert found.at_requirement.verdict == "pass" and "dataset" in found.cautions[0]


@pytest.mark.parametrize(
    ("run", "why"),
    [
        ({"meant": None}, "the model is unconfirmed (yours is called R1-v2,"),
        ({"served": "openai/gpt-oss-120b"}, "model differs"),
        ({"file": "perf_eval_ref.parquet"}, "dataset differs"),
        ({"file": "prompts.jsonl", "replies": None}, "the dataset is unconfirmed"),
        ({"file": "prompts.jsonl", "prompts": 700}, "prompts differ in length"),
        ({"file": "dummy.jsonl", "label": "deepseek_r1_eval", "prompts": 10}, "dataset differs (yours dummy,"),
    ],
)
def test_a_run_that_may_be_of_something_else_gets_no_verdict(tmp_path, run, why):
    outcome = accept(client_run(tmp_path, **run)).at_requirement
    assert outcome.verdict == "not comparable" and why in outcome.why


def typed(points, count=None, chip=None):
    return corrected(points, system="Rig", model="DeepSeek-R1", accelerator=chip, accelerators=count, availability=None)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [([48], "pass"), ([32], "pass"), ([8, 48], "pass"), ([72], "not comparable"), ([48, 8], "not comparable")],
)
def test_a_typed_count_is_the_systems_and_a_point_may_have_used_fewer(tmp_path, counts, verdict):
    points = client_run(tmp_path)
    for count in counts:
        points = typed(points, count)
    found = accept(points, accelerators=48, accelerators_used=32)
    assert found.at_requirement.verdict == verdict
    assert points[0].accelerators_used == (8 if counts[-1] == 8 else None)
    assert ("accelerators used" in " ".join(found.cautions)) == (verdict == "pass")


def test_a_count_that_gives_no_figure_per_accelerator_is_explained(tmp_path):
    results, ours = beside_published(typed(client_run(tmp_path), 48))
    assert "how many of its accelerators it used" in ask(results, rank_by="accelerator").reading_of(ours.id).unranked


def test_a_load_test_is_taken_to_have_used_the_whole_system():
    points = curve("mine", (50, 800), source_kind="other", accelerators=None, accelerators_used=None)
    assert typed(points, 48)[0].accelerators_used == 48


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        ("GB300 NVL72", "NVIDIA GB300", "pass"),
        ("nvidia gb300-nvl72", "NVIDIA GB300", "pass"),
        ("48x GB300", "NVIDIA GB300", "pass"),
        ("HGX B300", "NVIDIA B300", "pass"),
        ("Vera Rubin NVL72", "NVIDIA Rubin GPU", "pass"),
        ("GB200 NVL72", "NVIDIA GB300", "not comparable"),
        ("HGX B300", "NVIDIA GB300", "not comparable"),
        ("GB200 NVL4", "GB200 NVL72", "not comparable"),
        ("H100 NVL", "NVIDIA H100", "not comparable"),
        ("H100 NVL 94GB", "NVIDIA H100", "not comparable"),
        ("H100-PCIe", "NVIDIA H100-SXM-80GB", "not comparable"),
    ],
)
def test_a_rack_or_a_board_names_the_chip_that_it_holds(tmp_path, ours, theirs, verdict):
    assert accept(typed(client_run(tmp_path), chip=ours), accelerator=theirs).at_requirement.verdict == verdict


TOY = {"served": "Tiny-1M", "meant": None, "file": "dummy.jsonl", "seconds": 7, "prompts": 10, "replies": 30}


@pytest.mark.parametrize(
    ("run", "why"),
    [
        (TOY, "not the benchmark's dataset (dummy): its prompts average 10 tokens, published ones 800"),
        (TOY | {"seconds": 1200, "label": "deepseek_r1_eval"}, "not the benchmark's dataset (dummy)"),
        (TOY | {"file": None, "label": None}, "not the benchmark's dataset: "),
        ({"file": "synthetic.jsonl", "prompts": 1024}, "not the benchmark's dataset (synthetic)"),
        ({"file": "synthetic.jsonl", "prompts": None, "replies": None}, "not known to be the benchmark's dataset"),
        ({"file": "perf_eval_ref.parquet"}, "it ran MLPerf GPT-OSS performance set"),
        ({"replies": 64}, "its replies average 64 tokens"),
        ({"seconds": 599}, "a trial run: its longest point lasted 599 s"),
    ],
)
def test_a_run_that_is_not_the_benchmark_is_listed_apart_everywhere(tmp_path, run, why):
    results, ours = beside_published(typed(client_run(tmp_path, **run)))
    for query in ({}, {"hide": "bought"}):
        reading = ask(results, **query).reading_of(ours.id)
        assert reading.would_rank is None and why in reading.apart
    assert why in why_no_ratio(results.curve("bought"), ours)
    job = Job(ask(results, include_other=True))
    assert [one.curve.id for one in job.answer.readings] == ["bought"]
    assert [(one.curve.id, one.rank) for one in job.others.readings] == [(ours.id, None)]
    assert Job(ask(results)).left_out


def test_a_toy_run_is_not_cited_as_an_mlperf_run(tmp_path):
    assert "not an MLPerf run" in cited_standing(beside_published(typed(client_run(tmp_path, **TOY)))[1])


@pytest.mark.parametrize("run", [{}, {"file": "renamed.parquet"}, {"seconds": 600}, {"replies": 3300}])
def test_a_true_rerun_is_ranked(tmp_path, run):
    results, ours = beside_published(client_run(tmp_path, **run))
    assert ask(results).reading_of(ours.id).would_rank
    assert why_no_ratio(results.curve("bought"), ours) is None and not Job(ask(results)).left_out


@pytest.mark.parametrize("dataset", ["", "the MLPerf prompts"])
def test_a_table_marked_as_an_mlperf_run_is_ranked(tmp_path, dataset):
    header = "model,concurrency,system_tps,interactivity,ttft_p95_ms,source_kind,dataset"
    [points], _ = curves_at(save(tmp_path / "bid.csv", f"{header}\nDeepSeek-R1,8,900,120,300,mlperf,{dataset}"))
    results, ours = beside_published(as_own(points))
    assert ask(results).reading_of(ours.id).would_rank == 1


@pytest.mark.parametrize("relabelled", [{}, {"dataset": "a vendor's own label"}])
def test_every_published_curve_would_be_ranked_against_the_others_of_its_model(published, relabelled):
    for model in published.curve_counts:
        curves = published.of_model(model).curves
        for one in curves:
            [ours] = results_of(as_own(p._replace(**relabelled) for p in one.points)).of_model(model).curves
            assert PublishedPrompts([other for other in curves if other is not one]).why_unlike(ours) is None
