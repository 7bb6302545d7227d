import pandas as pd
import pytest

from dashboard.readers.setups import Described, named_setups
from tests.readers.files import curves_at, save
from tests.readers.testers.logs import saved


def read(tmp_path, files):
    for name, content in files.items():
        save(tmp_path / "box" / name, content)
    curves, problems = curves_at(tmp_path / "box")
    return {curve[0].system: [point.concurrency for point in curve] for curve in curves}, problems


def test_settings_always_part_runs_and_hints_only_those_of_one_load():
    runs = [
        Described(load, {"tp": tp, "gpu": "U1"}, {"id": f"run {place}", "batch": f"batch {load}", "cache": cache})
        for place, (load, tp, cache) in enumerate(
            [(1, "TP1", "on"), (8, "TP1", "on"), (1, "TP1", "off"), (8, "TP1", "off"), (16, "TP2", "on")]
        )
    ]
    assert named_setups(runs) == [("TP1, on", [0, 1]), ("TP1, off", [2, 3]), ("TP2", [4])]


def test_an_id_does_not_make_set_ups_of_repeats():
    runs = [Described(load, {}, {"id": str(place)}) for place, load in enumerate([1, 8, 1, 8])]
    assert named_setups(runs) == [("", [0, 1, 2, 3])]


@pytest.mark.parametrize(
    ("lengths", "names"),
    [
        ([(8192, 128), (10240, 128)], ["8,192 in / 128 out", "10,240 in / 128 out"]),
        ([(210.5, 180.2), (231.7, 260.9)], [""]),
        ([(210.5, 180.2), (None, None)], [""]),
    ],
)
def test_set_lengths_differ_sooner_than_sampled_ones(lengths, names):
    runs = [Described(load, {}, {}, pair) for load, pair in enumerate(lengths, 1)]
    assert [name for name, _ in named_setups(runs)] == names


@pytest.mark.parametrize(
    "pattern",
    [
        "bench_{server}_c{load}_20270101-12000{load}.json",
        "{server}-{load}-{requests}/result.json",
        "concurrency_{load}/{server}.json",
        "{server}_conc{load}_np{requests}_a1b2c{load}.json",
    ],
)
def test_names_of_files_and_folders_tell_servers_apart(tmp_path, pattern):
    files = {
        pattern.format(server=server, load=load, requests=10 * load): saved(load, slowed=slowed)
        for server, slowed in (("u100", 1), ("u200", 2))
        for load in (1, 8)
    }
    assert read(tmp_path, files)[0] == {"box, u100": [1, 8], "box, u200": [1, 8]}


def test_parallelism_in_a_name_parts_runs_that_share_no_load(tmp_path):
    files = {f"tp{tp}_c{load}.json": saved(load) for tp, load in ((4, 1), (4, 4), (8, 8), (8, 16))}
    assert read(tmp_path, files)[0] == {"box, TP4": [1, 4], "box, TP8": [8, 16]}


def test_folders_of_one_name_are_named_by_those_above(tmp_path):
    files = {
        f"{server}/results/{load}.json": saved(load, slowed=slowed)
        for server, slowed in (("east", 1), ("west", 2))
        for load in (1, 8)
    }
    assert read(tmp_path, files)[0] == {"east, results": [1, 8], "west, results": [1, 8]}


def test_a_sweep_has_a_curve_for_each_server_and_its_summaries_and_warm_ups_are_no_runs(tmp_path):
    files, runs = {}, []
    for size in (16, 64):
        for load in (1, 8):
            folder = f"SERVE--max_num_seqs={size}-BENCH--max_concurrency={load}"
            runs.append(saved(load, slowed=size / 16, run_number=0, max_num_seqs=size))
            files |= {f"{folder}/run=0.json": runs[-1], f"{folder}/summary.json": runs[-1:]}
            files[f"{folder}/warmup.json"] = saved(load, slowed=9)
    files["summary.csv"] = pd.DataFrame(runs).to_csv()
    files["mine.csv"] = "concurrency,system_tps,interactivity,ttft_p95_ms\n1,49,50,300\n8,390,50,300"
    found, problems = read(tmp_path, files)
    assert found == {"box, max_num_seqs=16": [1, 8], "box, max_num_seqs=64": [1, 8]}
    assert "mine.csv" not in problems and "a warm-up is left out, as are 3 more" in problems
    assert len(curves_at(tmp_path / "box/summary.csv")[0]) == 2


def test_runs_that_differ_only_in_their_number_are_repeats(tmp_path):
    files = {f"c8_run{number}.json": saved(8, slowed=number, seed=number) for number in (1, 2)}
    assert read(tmp_path, files)[0] == {"box": [8], "box (earlier run 1)": [8]}


def test_metadata_gives_the_hardware_and_no_secret(tmp_path):
    private = {"api_key": "SECRET", "node": "10.1.2.3", "weights": "/home/ada"}
    runs = [saved(8, slowed=n, num_gpus=str(n), **{key: f"{one}{n}" for key, one in private.items()}) for n in (2, 4)]
    loaded = curves_at(save(tmp_path / "runs.json", runs))
    assert [(curve[0].accelerators, curve[0].accelerators_used) for curve in loaded[0]] == [(2, 2), (4, 4)]
    assert not any(secret in repr(loaded) for secret in private.values())
