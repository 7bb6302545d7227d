import shutil

import pytest

from dashboard.readers.loader import read_paths
from dashboard.readers.mlperf import workers
from tests.fictional import write_tree
from tests.readers.files import curves_at, edit, figures, runs_of, save, summary, write_v07


def test_a_point_follows_the_official_formulas_with_nanoseconds_converted(tmp_path):
    [[point]], _ = curves_at(save(tmp_path / "run/result_summary.json", summary(8)))
    assert (point.system_tps, point.interactivity, point.interactivity_basis) == (800, 50, "tpot_p90")
    assert (point.ttft_p95_ms, point.qps, point.duration_s) == (2000, 10, 60)


@pytest.mark.parametrize("key", ["99", "99.0"])
def test_a_percentile_is_found_under_either_spelling_and_a_missing_one_is_null(tmp_path, key):
    [[point]], _ = curves_at(save(tmp_path / "result_summary.json", summary(8, ttft={"percentiles": {key: 2e9}})))
    assert (point.ttft_p99_ms, point.ttft_p90_ms) == (2000, None)


def test_agentic_interactivity_is_end_to_end_and_unknown_after_failures(tmp_path):
    for concurrency, failed in ((1, 0), (2, 5)):
        run = summary(concurrency, latency={"total": 2e11}, n_samples_failed=failed)
        run["run_config"]["load_pattern"]["type"] = "agentic_inference"
        save(tmp_path / f"run{concurrency}/result_summary.json", run)
    [[clean, doubtful]], _ = curves_at(tmp_path)
    assert (clean.workload, clean.interactivity, clean.interactivity_basis) == ("agentic", 30, "end-to-end")
    assert (doubtful.interactivity, doubtful.caveat) == (None, "5 of 600 requests failed")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"duration_ns": 6', "cut short"),
        ("", "the file is empty"),
        ("[1]", "expected named fields"),
        (b"\xff\x00\x81junk", "not valid JSON"),
        (summary(8, duration_ns=0), "duration_ns is zero"),
        (summary(8, duration_ns=float("nan")), "duration_ns is nan"),
        (summary(8, ttft={"percentiles": {"95.0": "soon"}}), "ttft.percentiles.95.0 is soon"),
        (summary(8, n_samples_issued=60, n_samples_failed=60, duration_ns=3.6e8), "all 60 requests failed"),
        (None, "the file is missing"),
    ],
    ids=range(9),
)
def test_a_damaged_point_is_dropped_by_name_and_the_rest_of_the_curve_stays(tree, content, cause):
    [clean], _ = curves_at(tree)
    path = runs_of(tree)[3] / "result_summary.json"
    path.unlink() if content is None else save(path, content)
    [curve], problems = curves_at(tree)
    assert curve == clean[:3] + clean[4:]
    assert problems.startswith(f"{path}: ") and cause in problems and "\n" not in problems


@pytest.mark.parametrize("name", ["point.yaml", "system_desc.json"])
def test_a_broken_description_loses_nothing_that_other_files_give(tree, name):
    [clean], _ = curves_at(tree)
    save(runs_of(tree)[0] / name, "{: [")
    [curve], problems = curves_at(tree)
    assert [row[:4] for row in figures(curve)] == [row[:4] for row in figures(clean)]
    assert (curve[0].system, curve[0].model, curve[0].accelerators) == (
        clean[0].system,
        "Fable-70B",
        clean[0].accelerators,
    )
    assert curve[1:] == clean[1:] and f"{name}: not valid" in problems


def test_a_broken_power_file_costs_only_the_power_and_is_reported_once(tree):
    [clean], _ = curves_at(tree)
    save(next(tree.rglob("system_power.json")), {"node_sets": 3})
    [curve], problems = curves_at(tree)
    assert clean[0].power_kw and not curve[0].power_kw and figures(curve) == figures(clean)
    assert problems.count("system_power.json: gives no power figure") == 1


def test_an_availability_that_contradicts_itself_is_reported_and_left_unknown(tree):
    edit(runs_of(tree)[0] / "system_desc.json", lambda system: system.update(publication_status="Preview"))
    [curve], problems = curves_at(runs_of(tree)[0])
    assert curve[0].availability is None and "availability is given as Available and Preview" in problems


def test_an_unfinished_run_is_kept_and_flagged(tree):
    edit(runs_of(tree)[0] / "result_summary.json", lambda run: run.update(complete=False))
    [curve], problems = curves_at(tree)
    assert curve[0].caveat == "the run did not finish" and curve[0].caveat in problems


@pytest.mark.parametrize(
    ("completed", "failed", "caveat"),
    [
        (18, 0, "only 18 of 32 requests completed"),
        (18, 4, "4 of 32 requests failed; only 18 of 32 requests completed"),
        (28, 4, "4 of 32 requests failed"),
        (32, 0, None),
        (None, 0, None),
    ],
)
def test_requests_that_neither_completed_nor_failed_are_flagged(tmp_path, completed, failed, caveat):
    run = summary(16, n_samples_issued=32, n_samples_completed=completed, n_samples_failed=failed)
    [[point]], problems = curves_at(save(tmp_path / "result_summary.json", run))
    assert point.caveat == caveat and (caveat or "") in problems


def test_no_published_run_is_flagged_though_agentic_ones_omit_their_tail(samples):
    points = read_paths([samples / "endpoints_results"]).points
    assert {(point.workload, point.caveat) for point in points} == {("single-turn", None), ("agentic", None)}


@pytest.mark.parametrize(("block", "notes"), [({"found": True, "tps": {"system": 9e9}}, 1), (None, 0), ({}, 0)])
def test_an_unused_steady_state_block_is_reported_once_and_changes_no_point(tree, block, notes):
    clean = read_paths([tree]).points
    for run in runs_of(tree)[:3]:
        edit(run / "result_summary.json", lambda summary: summary.update(steady_state=block))
    points, problems = read_paths([tree])
    assert points == clean
    assert ["steady-state block of 3 runs is not used" in problem.message for problem in problems] == [True] * notes


def test_accelerators_are_counted_over_nodes_and_each_point_counts_those_it_used(tree):
    for run in runs_of(tree):
        edit(run / "system_desc.json", lambda system: system["node_types"][0].update(number_of_nodes=4))
        edit(run / "point.yaml", lambda point: point.pop("nodes_used"))
    edit(run / "point.yaml", lambda point: point.update(nodes_used=[{"system_node_ensemble_id": 0, "nodes": 1}]))
    [curve], _ = curves_at(tree)
    assert [(point.accelerators_used, point.accelerators) for point in curve[-2:]] == [(32, 32), (8, 32)]


def test_a_point_that_misstates_its_concurrency_is_reported(tree):
    save(runs_of(tree)[0] / "result_summary.json", summary(999))
    assert "ran at concurrency 999, but its point.yaml says" in curves_at(tree)[1]


def test_encodings_litter_link_loops_and_a_bundles_code_change_nothing(tree):
    clean = read_paths([tree])
    for run, encoding in zip(runs_of(tree), ("utf-8-sig", "utf-16", "utf-32", "utf-16-le"), strict=False):
        for path in list(run.iterdir()):
            path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
            save(run / f"._{path.name}", b"\0\5\x16\7")
    save(tree / "__MACOSX/r1/result_summary.json", "junk")
    save(run.parents[3] / "src/tests/r1/result_summary.json", summary(1))
    (run / "up").symlink_to(tree.parent)
    (run / "self").symlink_to(run / "self")
    assert read_paths([tree]) == clean and len(clean.points) == 10


def test_raw_run_folders_form_a_curve_for_each_model_and_keep_no_key_or_host(tmp_path):
    for name, model, concurrency in (
        ("a", "openai/gpt-oss-120b", 8),
        ("b", "openai/gpt-oss-120b", 2),
        ("c", "Fable", 8),
    ):
        endpoint = {"api_key": "SECRET", "endpoints": ["http://10.1.2.3"]}
        save(tmp_path / name / "config.yaml", {"model_params": {"name": model}, "endpoint_config": endpoint})
        save(tmp_path / name / "performance/result_summary.json", summary(concurrency))
        save(tmp_path / name / "accuracy/accuracy_results.json", {"metric": "quiz", "score": 0.5})
        save(tmp_path / name / "events.jsonl", "not read")
    curves, problems = curves_at(tmp_path)
    assert [(c[0].model, [p.concurrency for p in c]) for c in curves] == [("gpt-oss-120b", [2, 8]), ("Fable", [8])]
    assert (curves[0][0].accuracy, curves[0][0].round) == ("quiz 50.00%", None)
    assert "SECRET" not in repr(curves) and "10.1.2.3" not in repr(curves) and "events" not in problems


def test_a_raw_run_at_a_set_rate_is_explained(tmp_path):
    save(tmp_path / "run/result_summary.json", summary(8, run_config={"load_pattern": {"type": "poisson"}}))
    curves, problems = curves_at(tmp_path)
    assert not curves and "no fixed concurrency" in problems


@pytest.mark.parametrize("layout", ["published", "checker"])
def test_v07_is_read_from_its_explicit_percentiles(tmp_path, layout):
    write_v07(tmp_path, layout)
    [curve], problems = curves_at(tmp_path)
    assert (figures(curve), problems) == ([(4, 400, 50, 2000, 16), (64, 6400, 50, 2000, 16)], "")
    assert (curve[0].round, curve[0].model, curve[0].system) == ("0.7", "llama3_1-8b", "Acme Box")


def test_v07_falls_back_on_the_summary_and_drops_a_run_that_failed(tmp_path):
    results = write_v07(tmp_path, "published") / "results"
    save(results / "point_4/run_metadata.json", "{")
    save(results / "point_64/results_summary.json", summary(64, n_samples_failed=600))
    [curve], problems = curves_at(tmp_path)
    assert figures(curve) == [(4, 400, 50, 2000, 16)] and "all 600 requests failed" in problems


def test_a_path_given_twice_is_read_once_and_a_copy_of_a_result_gets_its_own_id(tree):
    bundle = runs_of(tree)[0].parents[3].rename(tree / "1.0.0.fable.set.1")
    assert len(curves_at(tree, bundle)[0]) == 1
    shutil.copytree(bundle, tree / "copy" / bundle.name)
    curves, problems = curves_at(tree)
    assert len(curves) == 2 and "another curve has the ID 1.0.0.fable.set.1" in problems


@pytest.mark.parametrize("workers_start", [True, False])
def test_worker_processes_read_exactly_what_one_process_does(tmp_path, monkeypatch, workers_start):
    write_tree(tmp_path, 6)
    save(runs_of(tmp_path)[0] / "result_summary.json", "{")
    alone, read_here, steps = read_paths([tmp_path]), [], []
    read_batch = workers._read_batch
    monkeypatch.setattr(workers, "_read_batch", lambda batch: read_here.extend(batch) or read_batch(batch))
    for name, value in {"CURVES_PER_PROCESS": 1, "_BATCH": 1, "_cores": lambda: 2}.items():
        monkeypatch.setattr(workers, name, value)
    if not workers_start:
        monkeypatch.setattr(workers, "_START", "raise SystemExit(1)")
    # Leave every batch to the worker, however slowly it starts.
    monkeypatch.setattr(workers.threading.Thread, "start", workers.threading.Thread.run)
    monkeypatch.setattr(workers.threading.Thread, "join", lambda thread: None)
    assert read_paths([tmp_path], lambda *step: steps.append(step)) == alone
    assert len(read_here) == (0 if workers_start else 6) and steps[-1] == (6, 6)
