import gzip

import pytest

from dashboard.readers import quotas
from tests.readers.files import curves_at, pack, save
from tests.readers.testers.logs import printed, saved

LOG = "starting\nNamespace(model='/home/ada/Fable-70B', header='SECRET')\n" + printed(4) + "again\n" + printed(32)


def each_line(change):
    return "".join(change(line) for line in LOG.splitlines())


def loads(curves):
    return {curve[0].system: [point.concurrency for point in curve] for curve in curves}


@pytest.mark.parametrize(
    "content",
    [
        LOG,
        LOG.replace("\n", "\r\n"),
        LOG.replace("\n", "\r"),
        LOG.replace("\n", " "),
        LOG.encode("utf-16"),
        gzip.compress(LOG.encode()),
        b"\xff\xfd not text\n" + LOG.encode(),
        each_line(lambda line: "\x1b[1;36m(worker pid=7)\x1b[0m " + line.replace(": ", ":\x1b[32m ") + "\x1b[0m\n"),
        each_line(lambda line: f"[2027-01-01T10:00:00.123Z] 0: {line}\n"),
        each_line(lambda line: f"# {line}\n"),
        each_line(lambda line: f'{{"log":"{line}\\n","stream":"stdout"}}\n'),
        each_line(lambda line: f"\r 50%|█████     | 20/40 [00:10<00:10, 2.00it/s]{line}\n"),
        each_line(lambda line: f"{line}\nINFO Avg generation throughput: 12.5 tokens/s, Running: 3 reqs\n"),
        each_line(lambda line: "" if line.startswith("=") else f"{line}\n"),
        f"<html><pre>{LOG}</pre></html>",
    ],
    ids=range(15),
)
def test_a_log_however_it_was_kept_gives_the_same_curve(tmp_path, content):
    [curve], problems = loaded = curves_at(save(tmp_path / "Pasted cells.tsv", content))
    assert [(p.concurrency, p.system_tps, p.ttft_p50_ms, p.ttft_mean_ms, p.tpot_p99_ms) for p in curve] == [
        (4, 194.93, 135, 150, 40),
        (32, 1559.45, 135, 150, 40),
    ]
    assert (curve[0].model, curve[0].input_tokens_mean, curve[0].output_tokens_mean) == ("Fable-70B", 1000, 250)
    assert len(problems.splitlines()) == 1 and not any(secret in repr(loaded) for secret in ("SECRET", "/ada"))


@pytest.mark.parametrize("spelling", ["request", "reqeuest"])
def test_sglang_states_its_concurrency_above_its_first_figure(tmp_path, spelling):
    log = (printed(4, sglang=True) + printed(32, sglang=True)).replace("Max request", f"Max {spelling}")
    [curve], _ = curves_at(save(tmp_path / "out.txt", log))
    assert [(point.concurrency, point.source_format) for point in curve] == [(4, "SGLang"), (32, "SGLang")]


def test_an_older_vllm_states_it_before_a_long_progress_bar(tmp_path):
    bar = "\r 50%|#####| 20/40" * 50_000
    log = "".join(f"Maximum request concurrency: {load}\n{bar}\n{printed(load, in_block=False)}" for load in (4, 32))
    assert loads(curves_at(save(tmp_path / "bench.log", log))[0]) == {"vLLM run": [4, 32]}


@pytest.mark.parametrize(
    ("above", "cause"),
    [
        ("Maximum request concurrency: None\n", "no fixed concurrency"),
        ("", "it states no concurrency"),
        ("bench --max-concurrency 4\nbench --max-concurrency 8\n", "it states no concurrency"),
    ],
)
def test_a_result_never_takes_another_results_concurrency(tmp_path, above, cause):
    curves, problems = curves_at(save(tmp_path / "bench.log", printed(32) + above + printed(4, in_block=False)))
    assert loads(curves) == {"vLLM run": [32]} and "run 2: " in problems and cause in problems


def test_a_concurrency_from_the_files_name_is_flagged(tmp_path):
    [[point]], _ = curves_at(save(tmp_path / "conc_4.log", printed(4, in_block=False)))
    assert point.concurrency == 4 and "file's path" in point.caveat


def test_a_figure_that_is_cut_short_is_not_read(tmp_path):
    log = printed(4).partition("300.00")[0] + "30"
    [[point]], _ = curves_at(save(tmp_path / "bench.log", log))
    assert (point.ttft_p50_ms, point.ttft_p99_ms) == (135, None)


@pytest.mark.parametrize("archive", [None, "logs.zip"])
def test_logs_in_a_folder_join_and_other_logs_go_unmentioned(tmp_path, archive):
    for name, content in {"a.log": printed(4), "slurm-7.out": printed(8), "notes.md": printed(16)}.items():
        save(tmp_path / "box" / name, content)
    save(tmp_path / "box/server.log", "INFO ready\n" * 500)
    save(tmp_path / "box/empty.err", "")
    curves, problems = curves_at(pack(tmp_path / "box", tmp_path / archive) if archive else tmp_path / "box")
    assert loads(curves) == {"box": [4, 8, 16]} and "server.log" not in problems and "empty" not in problems


def test_a_run_that_was_printed_and_saved_counts_once(tmp_path):
    save(tmp_path / "box/all.log", printed(4) + printed(8))
    for load in (4, 8):
        save(tmp_path / f"box/results/{load}.json", saved(load))
    [curve], _ = curves_at(tmp_path / "box")
    assert [point.system_tps for point in curve] == [40 * 250 / 51.3, 80 * 250 / 51.3]


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("## Eager\n", "## Graphs\n", ["Eager", "Graphs"]),
        ("BEFORE:\n", "AFTER:\n", ["BEFORE", "AFTER"]),
        ("vllm serve m --tensor-parallel-size 2\n", "vllm serve m --tensor-parallel-size 4\n", ["TP2", "TP4"]),
    ],
)
def test_what_a_log_says_above_its_results_names_their_set_ups(tmp_path, first, second, names):
    sweep = "### concurrency 4\n{}### concurrency 8\n{}".format
    log = first + sweep(printed(4), printed(8)) + second + sweep(printed(4, slowed=2), printed(8, slowed=2))
    curves, _ = curves_at(save(tmp_path / "report.md", log))
    assert loads(curves) == {f"vLLM run, {name}": [4, 8] for name in names}


def test_a_warm_up_under_its_heading_is_left_out(tmp_path):
    log = "=== Warm-up ===\n" + printed(4, slowed=3) + "Warming up with 5 requests...\n" + printed(4)
    [[point]], problems = curves_at(save(tmp_path / "bench.log", log))
    assert point.system_tps == 194.93 and "a warm-up is left out" in problems


def test_too_many_results_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_PRINTED_RESULTS", 1)
    save(tmp_path / "bench.log", LOG)
    curves, problems = curves_at(tmp_path)
    assert not curves and "more than 1 printed results" in problems


def test_large_logs_do_not_cost_an_archive_its_results(tmp_path, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_UNPACKED_BYTES", 10_000)
    save(tmp_path / "box/a-server.log", "INFO ready\n" * 1000)
    save(tmp_path / "box/run.json", saved(4))
    curves, problems = curves_at(pack(tmp_path / "box", tmp_path / "box.zip"))
    assert loads(curves) == {"box": [4]} and "a-server.log: is not searched" in problems


def sweep(*concurrencies, above="", slowed=1.0):
    return "".join(above + printed(load, slowed=slowed) for load in concurrencies)


@pytest.mark.parametrize(
    ("headings", "wanted"),
    [(("Unicorn U1", "Dragon D2"), [[4, 8], [32, 64]]), (("Monday", "Tuesday"), [[4, 8, 32, 64]])],
)
def test_headings_over_different_loads_part_runs_if_they_name_products(tmp_path, headings, wanted):
    log = f"## {headings[0]}\n{sweep(4, 8)}## {headings[1]}\n{sweep(32, 64)}"
    assert sorted(loads(curves_at(save(tmp_path / "runs.log", log))[0]).values()) == wanted


def test_runs_against_two_servers_are_no_repeats_and_keep_no_address(tmp_path):
    command = "$ vllm bench serve --base-url http://{}.example:8000\n".format
    log = sweep(4, 8, 16, above=command("unicorn")) + sweep(4, 8, above=command("dragon"), slowed=2)
    curves, problems = curves_at(save(tmp_path / "runs.log", log))
    assert loads(curves) == {"vLLM run, server 1": [4, 8, 16], "vLLM run, server 2": [4, 8]}
    assert "example" not in str((curves, problems))


@pytest.mark.parametrize(("second", "count"), [((8, 64), 2), ((32, 64), 1)])
def test_named_files_are_parted_if_their_loads_interleave_and_else_said_to_be_joined(tmp_path, second, count):
    save(tmp_path / "unicorn.log", sweep(4, 16))
    save(tmp_path / "dragon.log", sweep(*second))
    curves, problems = curves_at(tmp_path)
    assert (len(curves), "make one curve" in str(problems)) == (count, count == 1)
