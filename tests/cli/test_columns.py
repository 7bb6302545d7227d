import json
import shlex

import pytest

from tests.readers.files import save

UNKNOWN = "Last,Durchsatz,Wartezeit (s),Tempo\n8,1100,0.18,150\n64,6200,0.32,105\n"
FLAGS = ("concurrency=Last", "system_tps=durchsatz", "ttft_p95_ms=Wartezeit (s)", "interactivity=#4")


@pytest.fixture
def points(run, tmp_path):
    def read(text, *choices):
        flags = [part for choice in choices for part in ("--column", choice)]
        return run("points", save(tmp_path / "t.csv", text), "--no-published", "--format", "json", *flags)

    return read


def column(result, name):
    return [point[name] for point in json.loads(result.stdout)["points"]]


def test_unknown_headers_show_the_first_rows_and_are_read_once_named(points):
    asked = points(UNKNOWN)
    assert asked.exit_code == 1 and "1100 | 6200" in asked.stderr and "--column concurrency=HEADER" in asked.stderr
    read = points(UNKNOWN, *FLAGS)
    assert (column(read, "system_tps"), column(read, "ttft_p95_ms")) == ([1100, 6200], [180, 320])


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("Batch,Output tok/s,TTFT,TPOT (ms)\n8,1100,0.18,6.5", "ttft_mean_ms", 180),
        ("conc,system_tps,interactivity,TTFT P95\n8,1100,150,0.18", "ttft_p95_ms", 180),
        ("conc,system_tps,interactivity,ttft_p95_ms,Power\n8,1100,150,180,10200", "power_kw", 10.2),
        ("conc\tsystem_tps\tinteractivity\tttft_p95_ms\n8\t1100\t150\t1,800", "ttft_p95_ms", 1800),
    ],
)
def test_the_flags_that_are_offered_settle_the_question(points, text, name, value):
    [offer] = [line for line in points(text).stderr.splitlines() if line.startswith("  --column")]
    read = points(text, *shlex.split(offer)[1::2])
    assert column(read, name) == [value] and "--column" not in read.stderr


def test_a_number_stands_for_a_column_that_the_table_lacks(points):
    text = "conc,Output tok/s/GPU,interactivity,ttft_p95_ms\n64,775,105,320"
    assert "--column accelerators=NUMBER" in points(text).stderr
    assert column(points(text, "accelerators=8"), "system_tps") == [6200]


def test_a_unit_in_the_name_overrules_the_header(points):
    text = "conc,system_tps,interactivity,TTFT P95 (ms)\n8,1100,150,0.18"
    assert column(points(text, "ttft_p95_s=TTFT P95 (ms)"), "ttft_p95_ms") == [180]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("wait", "is not NAME=HEADER"),
        ("colour=Last", "is no column"),
        ("model=Modell", 'no table has the header "Modell"'),
    ],
)
def test_a_wrong_flag_is_named(points, choice, cause):
    assert cause in points(UNKNOWN, *FLAGS, choice).stderr


def test_import_takes_the_flags(run, tmp_path):
    flags = [part for choice in FLAGS for part in ("--column", choice)]
    run("import", save(tmp_path / "t.csv", UNKNOWN), "--catalog", tmp_path / "c.csv", *flags)
    assert "6200" in (tmp_path / "c.csv").read_text()
