import csv
import io
import json

import pytest

import dashboard
from tests.builders import ask
from tests.plans import APPLICATIONS_CSV, GOOGLE, NVIDIA, PRICES_CSV, RUBIN


@pytest.fixture
def files(tmp_path):
    (tmp_path / "apps.csv").write_text(APPLICATIONS_CSV)
    (tmp_path / "prices.csv").write_text(PRICES_CSV)
    return tmp_path / "apps.csv", "--prices", tmp_path / "prices.csv"


def test_json_lists_each_applications_options_best_first(run, files):
    result = run("plan", *files, "--format", "json", "--strict")
    plan = json.loads(result.stdout)
    coding, research, voice = plan["applications"]
    options = [(one["curve_id"], one["systems"], one["hourly_cost"], one["break_even"]) for one in coding["options"]]
    assert options == [(NVIDIA, 3, 108, None), (RUBIN, 2, 120, 54), (GOOGLE, 3, 120, 36)]
    assert all(one["at_most"] for one in coding["options"]) and len(coding["not_met"]) == 1
    assert (research["ranked_by"], research["options"][0]["hourly_cost"]) == ("accelerators", None)
    assert (voice["options"], plan["unserved"]) == ([], ["Voice"])
    assert (plan["totals"]["systems"], plan["totals"]["hourly_cost"]) == (6, None)
    assert plan["single_submitter"]["organization"] == "NVIDIA"


def test_the_table_shows_the_sums_and_the_assumption(run, files):
    text = run("plan", *files, "--headroom", "10", "--spares", "1").stdout
    assert "2,000 users × 1.1 for headroom ÷ 768 conversations a system = 2.86, so 3, + 1 spare = 4 systems" in text
    assert "Intel · 2× Xeon 6980P: never" in text
    assert "scale linearly" in text


def test_csv_follows_the_filters_and_holds_workload_cost_and_price(run, files):
    rows = list(csv.DictReader(io.StringIO(run("plan", *files, "--format", "csv", "--submitter", "google").stdout)))
    assert [row["organization"] for row in rows] == ["Google", "Google", ""]
    wanted = {"workload": "agentic", "price": "40.0", "per": "system-hour", "currency": "USD", "hourly_cost": "120.0"}
    assert wanted.items() <= rows[0].items()
    assert float(rows[0]["cost_per_million_output_tokens"]) == pytest.approx(40e6 / 3600 / float(rows[0]["system_tps"]))
    assert "No system meets" in rows[2]["notes"]


def test_a_ranking_per_dollar_carries_its_prices_in_json_and_in_python(run, files):
    query = {"model": "qwen3_6-35b-a3b", "min_interactivity": 30, "rank_by": "dollar"}
    flags = [part for name, value in query.items() for part in (f"--{name.replace('_', '-')}", value)]
    rows = json.loads(run("capacity", *flags, *files[1:], "--format", "json").stdout)["readings"]
    assert {row["curve_id"]: row["price"] for row in rows if row["meets"]} == {RUBIN: 60, NVIDIA: 36, GOOGLE: 40}
    best = rows[0]
    assert best["cost_per_million_output_tokens"] == pytest.approx(best["price"] * 1e6 / 3600 / best["system_tps"])
    in_python = dashboard.capacity(dashboard.load(), prices=files[2], **query)
    assert list(in_python["value"][:3]) == [row["value"] for row in rows[:3]]
    with pytest.raises(ValueError, match=r"no price could be read: .*apps\.csv"):
        dashboard.capacity(dashboard.load(), prices=files[0], **query)


def test_a_bad_row_is_named_and_the_rest_are_planned(run, files):
    files[0].write_text(APPLICATIONS_CSV + "Broken,kimi-k3,,,,0,\n")
    result = run("plan", files[0], "--format", "json")
    assert 'row 5, column "users": “0” must be above 0' in result.stderr
    assert [len(json.loads(result.stdout)[key]) for key in ("applications", "problems")] == [3, 1]
    assert run("plan", files[0], "--strict").exit_code == 1


def test_files_that_cannot_be_read_exit_1(run, files):
    files[2].write_text("curve_id,price,per\nnobody,5,system-hour\n")
    for arguments, cause in (
        (files, "no curve has the ID “nobody”"),
        ((files[0].with_name("absent.csv"),), "absent.csv: No such file"),
        ((files[2],), "no header row has the column model"),
    ):
        result = run("plan", *arguments)
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr


def test_capacity_ranks_by_dollar_with_a_prices_file(run, files):
    files[2].write_text(PRICES_CSV.replace(f"{GOOGLE},40,system-hour\n", ""))
    query = ("capacity", "--model", "qwen3.6-35b-a3b", "--min-interactivity", 30, "--rank-by", "dollar", *files[1:])
    first, second, third, _ = json.loads(run(*query, "--format", "json").stdout)["readings"]
    assert (first["curve_id"], second["curve_id"], third["unranked"]) == (RUBIN, NVIDIA, "no price")
    assert first["value"] == pytest.approx(first["system_tps"] * 3600 / 60)
    assert "at most $0.26 per million output tokens" in run(*query).stdout


def test_the_summary_flags_an_unsure_fleet(run, tmp_path):
    (tmp_path / "apps.csv").write_text(
        "name,model,max_ttft,min_interactivity,users\nChat,gpt-oss-120b,600,20,20000\nCode,kimi-k3,,20,100\n"
    )
    summary = run("plan", tmp_path / "apps.csv").stdout.splitlines()[0]
    assert summary == "2 systems with 104 of 120 accelerators in use, but it may miss your limits"


@pytest.mark.parametrize(("electricity", "said"), [("0.15", True), ("", False)])
def test_the_ranking_per_dollar_says_when_electricity_could_not_be_counted(run, published, tmp_path, electricity, said):
    curves = ask(published, model="qwen3_6-35b-a3b").selection.shown
    unpowered = next(one for one in curves if not any(point.power_kw for point in one.points))
    (tmp_path / "prices.csv").write_text(
        f"curve_id,price,per,years,electricity\n{unpowered.id},100000,purchase,5,{electricity}\n"
    )
    result = run("capacity", "--model", "qwen3_6-35b-a3b", "--rank-by", "dollar", "--prices", tmp_path / "prices.csv")
    assert "per million output tokens" in result.stdout
    assert ("without electricity (no power figure)" in result.stdout) == said


def test_a_spare_column_is_named_but_fails_no_strict_call(run, tmp_path):
    tables = {
        "plan": "model,max_ttft,min_interactivity,users,Owner\nkimi-k3,,,5,Sales\n",
        "points": "system,model,concurrency,system_tps,interactivity,ttft_p95_ms,Date\nBox,fable,8,800,100,90,May\n",
    }
    for command, text in tables.items():
        (tmp_path / "t.csv").write_text(text)
        result = run(command, tmp_path / "t.csv", "--strict")
        assert result.exit_code == 0 and "column not used" in result.stderr


def test_a_quote_that_could_not_be_used_withholds_the_verdict_on_the_budget(run, files):
    def verdict():
        return json.loads(run("plan", *files, "--budget", "900M", "--format", "json").stdout)["budget"]["verdict"]

    files[0].write_text("model,max_ttft,min_interactivity,users\nqwen3.6-35b-a3b,,30,2000\n")
    assert verdict() == "within"
    files[2].write_text(PRICES_CSV.replace(f"{GOOGLE},40,system-hour", f"{GOOGLE},40,fortnight"))
    assert verdict() == "unknown"
