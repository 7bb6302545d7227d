import csv
import io
import json
import socket

import pytest

import dashboard

CHATBOT = ("--model", "deepseek-r1", "--max-ttft", "0.4s", "--min-interactivity", "20")


def test_capacity_gives_one_reading_in_every_format_and_in_python(run):
    (in_json,) = json.loads(run("capacity", *CHATBOT, "--format", "json").stdout)["readings"]
    (in_csv,) = csv.DictReader(io.StringIO(run("capacity", *CHATBOT, "--format", "csv").stdout))
    in_python = dashboard.capacity(dashboard.load(), model="deepseek-r1", max_ttft=400, min_interactivity=20)
    assert in_json["system_tps"] == float(in_csv["system_tps"]) == in_python["system_tps"][0]
    assert in_json["system_tps"] == pytest.approx(82_686, abs=0.5)
    assert "82,686 tokens/s across 512" in run("capacity", *CHATBOT).stdout


def test_points_are_unfiltered_and_strict_json(run):
    printed = json.loads(run("points", "--format", "json").stdout, parse_constant=pytest.fail)
    assert (len(printed["points"]), printed["problems"]) == (145, [])
    assert "Krai · 8× MI300X" in run("points").stdout


def test_paths_are_own_curves_beside_the_published(run, tree):
    points = json.loads(run("points", tree, "--format", "json").stdout)["points"]
    assert len(points) == 155
    assert {(point["curve_id"][:4], point["status"]) for point in points[145:]} == {("own-", "unverified")}
    assert json.loads(run("points", tree, "--no-published", "--format", "json").stdout)["points"] == points[145:]
    assert dashboard.load(tree)["system_tps"].tolist() == [point["system_tps"] for point in points[145:]]
    assert "--model Fable-70B" in run("capacity", tree).stderr


def test_a_problem_goes_to_standard_error_and_fails_only_when_strict(run, tree):
    broken = next(tree.rglob("result_summary.json"))
    broken.write_text("{")
    result = run("points", tree, "--no-published", "--format", "json")
    assert (result.exit_code, len(json.loads(result.stdout)["points"])) == (0, 9)
    assert f"{broken.parent.name}/result_summary.json" in result.stderr
    assert run("points", tree, "--strict").exit_code == 1
    with pytest.warns(UserWarning, match="result_summary.json"):
        assert len(dashboard.load(tree).attrs["problems"]) == 1


def test_hidden_curves_are_announced_with_the_flag_that_shows_them(run):
    assert "--status verified,provisional,unverified" in run("capacity", "--model", "Llama 3.1 8B").stderr


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (("capacity", "--max-ttft", "soon"), 2, "--max-ttft: “soon” is not a number"),
        (("capacity", "--model", "nope"), 2, "kimi-k3"),
        (("points", "--no-published"), 2, "needs a PATH"),
        (("points", "no-such-folder"), 1, "no-such-folder"),
        (("points", "--catalog", "absent.parquet"), 1, "absent.parquet"),
    ],
)
def test_a_failure_has_its_exit_code_and_no_data(run, arguments, code, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_serve_says_when_its_port_is_taken(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.exit_code, "cannot listen" in result.stderr) == (1, True)


def test_python_names_a_bad_keyword():
    with pytest.raises(ValueError, match="max_tft: is not a parameter"):
        dashboard.capacity(dashboard.load(), max_tft=400)
