import csv
import hashlib
import io
import json
import re
import subprocess

import docx
import pytest
import yaml

from dashboard.exports.delivery import fingerprint
from dashboard.results.point import Point

GPT_OSS = "1.0.0.gpt-oss-120b.mlperf_gpt_oss_performance.1"
TERMS = ("--bought-on", GPT_OSS, "--max-ttft", "600", "--users", "3000")


def client_run(folder, kit, point, dataset="perf_eval_ref.parquet", speed=1.0, ttft_ms=None):
    """What the client leaves after following this kit on a system that is `speed` times as fast as the point."""
    filled = kit.replace("${DATASET}", f"/data/{dataset}")
    config = yaml.safe_load(re.sub(r"\$\{MODEL.*?\}", "served-name", filled))
    count = config["settings"]["runtime"].get("n_samples_to_issue") or point.requests_completed
    tokens = count * point.output_tokens_mean
    summary = {
        "n_samples_issued": count,
        "n_samples_completed": count,
        "duration_ns": 1e9 * tokens / (point.system_tps * speed),
        "output_sequence_lengths": {"total": tokens, "avg": point.output_tokens_mean},
        "ttft": {"percentiles": {"95.0": 1e6 * (ttft_ms or point.ttft_p95_ms)}},
        "tpot": {"percentiles": {"90.0": 1e9 / point.interactivity}},
        "latency": {"total": 1e9 * tokens / point.interactivity},
    }
    (folder / "performance").mkdir(parents=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    (folder / "performance/result_summary.json").write_text(json.dumps(summary))
    return folder


@pytest.fixture
def delivery(run, published, tmp_path):
    assert run("accept", *TERMS, "-o", tmp_path / "kit.yaml").exit_code == 0
    point = next(one for one in published.curve(GPT_OSS).points if one.concurrency == 140)
    return lambda name="run", **how: client_run(tmp_path / name, (tmp_path / "kit.yaml").read_text(), point, **how)


@pytest.mark.parametrize(
    ("how", "verdict", "results"),
    [
        ({"speed": 0.91}, "pass", ["met", "met", "met"]),
        ({"speed": 0.89}, "fail", ["missed", "met", "met"]),
        ({"ttft_ms": 601}, "fail", ["met", "met", "missed"]),
        ({"dataset": "cnn_dailymail.parquet"}, "not comparable", ["not judged"] * 3),
    ],
)
def test_only_a_pass_exits_with_0_in_every_format(run, delivery, how, verdict, results):
    folder = delivery(**how)
    printed = {name: run("accept", folder, *TERMS, "--format", name) for name in ("json", "csv", "table")}
    assert {one.exit_code for one in printed.values()} == {int(verdict != "pass")}
    found = json.loads(printed["json"].stdout)
    assert (found["verdict"], found["contract"]["concurrency"], found["latency"]) == (verdict, 140, None)
    assert [one["result"] for one in found["figures"]] == results
    assert [one["threshold"] for one in found["figures"]] == pytest.approx([37_098.5, 262.1, 600], abs=0.1)
    rows = csv.DictReader(io.StringIO(printed["csv"].stdout))
    assert [(row["verdict"], row["result"]) for row in rows] == [(verdict, one) for one in results]
    assert printed["table"].stdout.lower().startswith(verdict)


def test_each_models_kit_makes_a_run_that_passes_even_if_nearly_twice_as_fast(run, published, tmp_path):
    for model in published.curve_counts:
        bought = published.of_model(model).curves[0]
        terms, path = ("--bought-on", bought.id), tmp_path / f"{model}.yaml"
        run("accept", *terms, "-o", path)
        kit, point = path.read_text(), max(bought.steps, key=lambda one: one.system_tps)
        config = yaml.safe_load(kit)
        assert config["model_params"]["streaming"] == "on" and f"--config {path.name}" in kit
        if conversations := config["datasets"][0].get("agentic_inference", {}).get("num_trajectories_to_issue"):
            assert conversations % 613 == 0 and conversations >= 2 * point.concurrency
        file = re.search(r"DATASET=/PATH/TO/(.*)", kit)
        result = run("accept", client_run(tmp_path / model, kit, point, file and file[1], speed=1.9), *terms)
        assert result.exit_code == 0, result.stdout


def test_the_record_gives_both_parties_the_figures_and_the_same_fingerprint(run, delivery, tmp_path):
    folder = delivery(speed=0.899999)
    options = (*TERMS, "--prepared-by", "=Fable #Bank*", "--format", "json", "-o")
    mark = json.loads(run("accept", folder, *options, tmp_path / "record.pdf").stdout)["run"]["fingerprint"]
    run("accept", folder.rename(tmp_path / "renamed"), *options, tmp_path / "record.docx")
    word = docx.Document(tmp_path / "record.docx")
    _, _, threshold, delivered, result = (cell.text for cell in word.tables[0].rows[1].cells)
    assert result == "Missed" and float(delivered.replace(",", "")) < float(threshold.split()[2].replace(",", ""))
    pdf = subprocess.run(["pdftotext", "-l", "1", tmp_path / "record.pdf", "-"], capture_output=True, text=True).stdout
    for text in (" ".join(pdf.split()), " ".join(word.element.xpath("//w:t/text()"))):
        for part in ("Fail: the run does not meet", GPT_OSS, mark, "Buyer: =Fable #Bank*", "Supplier", "Signature"):
            assert part in text


def test_the_fingerprints_recipe_stays():
    point = Point("own-1", "fable", 8, 1234.5, system="Rig", ttft_p95_ms=100.0, accelerator="Unicorn", accelerators=8)
    subject = b"model=fable\naccelerator=Unicorn\naccelerators=8\n"
    assert (
        fingerprint(point)
        == hashlib.sha256(subject + b"concurrency=8\nsystem_tps=1234.5\nttft_p95_ms=100\n").hexdigest()
    )


def test_a_curves_files_can_be_the_contract(run, delivery):
    result = run("accept", delivery(speed=0.8), "--bought-on", delivery("promised"))
    assert result.exit_code == 1 and "against 41,221 contracted (−20.0%)" in result.stdout


def test_another_testers_run_that_meets_the_limits_does_not_exit_with_0(run, tmp_path):
    (tmp_path / "run.csv").write_text(
        "system,model,concurrency,system_tps,interactivity,ttft_p95_ms\nRig,gpt-oss-120b,140,90000,300,500\n"
    )
    result = run("accept", tmp_path / "run.csv", *TERMS, "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["verdict"], found["latency"]["verdict"]) == (1, "not comparable", "limits met")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (TERMS, "Give the RUN to test"),
        ((*TERMS, "-o", "record.pdf"), "without a RUN, the name must end in .yaml"),
        (("run", *TERMS, "-o", "kit.yaml"), "with a RUN, the name must end in .pdf or .docx"),
        (("run", "--bought-on", "nothing"), "neither a file nor the ID"),
        (("run", *TERMS, "--model", "kimi-k3"), "has no curve of Kimi K3"),
        (("run", *TERMS), "no curve could be read"),
        (("--bought-on", GPT_OSS, "--max-ttft", "20", "-o", "kit.yaml"), "no point that meets these limits"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = run("accept", *arguments)
    assert result.exit_code and cause in result.stderr and not list(tmp_path.glob("*.*"))
