"""Tables as people publish them: other headers, several blocks, several set-ups, and Markdown."""

import json
import random

import pytest

from dashboard.readers.loader import read_paths
from dashboard.readers.tables.choices import ColumnChoice, Dialogue
from dashboard.results.metrics import basis_text
from tests.readers.files import curves_at, save

TIMES = "interactivity,ttft_p95_ms"
HEADER = f"system,model,concurrency,system_tps,{TIMES}"
MARKDOWN = "| Conc. | **Output tok/s** | P95 TTFT (s) | Mean TPOT (ms) |\n|--:|---|---|:-:|\n"
README = (
    "# Fable on two boxes\n\nWe ran it | twice.\n\n| Part | Count |\n|---|---|\n| Fan | 4 |\n\n"
    + "Some prose.\n" * 80
    + f"## Box A\n\n{MARKDOWN}| 8 | **1,100** | 0.18 | 6.5 |\n| 64 | `6,200` | 0.32 | 9.5 |\nMore prose, 1, 2, 3.\n"
    + f"## Box B\n```sh\n# run it\n```\n{MARKDOWN}| 8 | 1,000 | 0.2 | 7 |\n\n"
    + "| Year | Price | Count | Tax |\n|---|---|---|---|\n| 2026 | 5 | 6 | 7 |\n"
)
SWAPPED = "System,Model,Concurrency,Interactivity,System TPS,TTFT P95 (s)"
BLOCKS = f"{HEADER}\nA,m,8,1100,150,180\n\n{SWAPPED}\nB,m,8,140,1000,0.2"
TURNED = "Metric,c=8,c=64\nOutput tok/s,1100,6200\nP95 TTFT (ms),180,320\nMean TPOT (ms),6.5,9.5"
SPLIT = (
    "### Throughput\n| Users | Output tok/s | RPS |\n|---|---|---|\n| 8 | 1100 | 4 |\n| 64 | 6200 | 24 |\n"
    "### Times\n| Users | P95 TTFT (ms) | Mean TPOT (ms) |\n|---|---|---|\n| 8 | 180 | 6.5 |\n| 64 | 320 | 9.5 |\n"
)
COMPOUND = (
    "| Concurrency | Output tok/s | TTFT p50 / p95 | TPOT mean/p99 (ms) |\n|---|---|---|---|\n"
    "| c=8 | 1100 ± 12 | 90 / 180 ms | 6.5/7 |\n| 64 users | 6,200 (5.6x) | 0.1 s / 0.32 s | 9.5 / 11 |"
)
SIDES = ",U1,,D2,,Target\nUsers,Output tok/s,TTFT P95,Output tok/s,TTFT P95,Speed\n8,800,200,900,150,20\n"
TITLED = "Throughput (tok/s)\nUsers,U1,D2\n8,800,900\n\nTTFT P95 (ms)\nUsers,U1,D2\n8,200,150\n"
BOTH = [(8, 1100, 180), (64, 6200, 320)]


@pytest.fixture
def read(tmp_path):
    return lambda *lines: curves_at(save(tmp_path / "t.csv", "\n".join(lines)))


def named(curves):
    return {curve[0].system: [(p.concurrency, p.system_tps, p.ttft_p95_ms) for p in curve] for curve in curves}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (README, {"Box A": BOTH, "Box B": [(8, 1000, 200)]}),
        (BLOCKS, {"A": [(8, 1100, 180)], "B": [(8, 1000, 200)]}),
        (f"{HEADER}\nA,m,8,1100,150,180\n\nYear,Kind,Count,Price,Tax,Sum\n2026,x,5,6,7,80", {"A": BOTH[:1]}),
        (f"{HEADER}\nA,m,8,1100,150,180\n{HEADER}\n,,64,6200,105,320", {"A": BOTH}),
        (TURNED, {"Unnamed system": BOTH}),
        (COMPOUND, {"Unnamed system": BOTH}),
        (SPLIT, {"Unnamed system": BOTH}),
        (
            f"{HEADER}\nA,m,8,1,100,150,180\nA,m,64,6,200,105,320".replace(",", "\t")
            .replace("\t100", ",100")
            .replace("\t200", ",200"),
            {"A": BOTH},
        ),
    ],
    ids=["readme", "swapped", "foreign block", "repeated header", "turned", "compound", "split", "whole thousands"],
)
def test_each_layout_gives_its_points(read, text, expected):
    assert named(read(text)[0]) == expected


def test_a_row_of_markdown_is_reported_by_its_line(read):
    assert "row 4, column" in read("Hello.", MARKDOWN + "| 8 | OOM | 1 | 7 |", "| 9 | 900 | 1 | 7 |")[1]


@pytest.mark.parametrize(
    ("headers", "cells", "expected"),
    [
        ("GPUs,Throughput (tokens/s) (per GPU)", "8,775", 6200),
        ("Total tok/s,ISL,OSL", "24800,3000,1000", 6200),
        ("Total tok/s,Input tok/s", "24800,18600", 6200),
        ("Total tok/s,Tok/s/GPU,GPUs,ISL,OSL", "24800,3100,8,3000,1000", 6200),
        ("Total tok/s,Output tok/s", "24800,6200", 6200),
        ("Total tok/s,Tok/s/GPU,GPUs", "24800,3100,8", None),
        ("Throughput,Output tok/s", "24800,6200", 6200),
        ("Output tok/s/GPU,TP", "775,8", None),
    ],
)
def test_throughput_is_the_whole_systems_output_or_nothing(read, headers, cells, expected):
    curves, _ = read(f"conc,{headers},{TIMES}", f"64,{cells},105,320")
    assert [point.system_tps for curve in curves for point in curve] == ([expected] if expected else [])
    assert all(bool(curve[0].caveat) == ("ISL" in headers) for curve in curves)


@pytest.mark.parametrize(("cells", "expected"), [("62.59,64", 64), ("63,64", 64), ("8,256", 8), ("64,", 64)])
def test_the_set_concurrency_is_preferred_to_a_measured_mean_but_a_systems_cap_is_not(read, cells, expected):
    [[point]], _ = read(f"concurrency,max_concurrency,system_tps,{TIMES}", f"{cells},900,100,320")
    assert point.concurrency == expected


def test_means_and_inter_token_times_are_kept_as_what_they_are(read):
    [[mean]], _ = read("conc,system_tps,Mean TTFT (s),Mean TPOT (ms)", "8,800,0.2,10")
    assert (mean.ttft_mean_ms, mean.ttft_p50_ms, mean.interactivity, mean.interactivity_basis) == (
        200,
        None,
        100,
        "tpot_mean",
    )
    [[gap]], _ = read("conc,system_tps,ttft_p95_ms,ITL P90 (ms)", "8,800,200,10")
    assert (gap.interactivity, gap.tpot_p90_ms) == (100, None) and "inter-token" in basis_text(gap.interactivity_basis)


@pytest.mark.parametrize(
    ("header", "cells", "loads", "names"),
    [
        ("ISL", "8192 8192 128 128", "8 9 10 11", ["A (8,192 in)", "A (128 in)"]),
        ("Tensor parallel size", "4.0 4 8 8.0", "8 9 10 11", ["A (TP4)", "A (TP8)"]),
        ("TP", "4  8 ", "8 9 10 11", ["A (TP4)", "A (TP8)"]),
        ("Cache", "on on off off", "8 9 8 9", ["A (Cache=on)", "A (Cache=off)"]),
        ("Notes", "Fable-8 Fable-8 tuned tuned", "8 9 8 9", ["A (Fable-8)", "A (tuned)"]),
        ("File", "old_c8 old_c9 new_c8 new_c9", "8 9 8 9", ["A (old)", "A (new)"]),
        ("Notes", "ok ok slow slow", "8 9 10 11", ["A"]),
        ("ISL", "900 1000 1200 1400", "8 9 10 11", ["A"]),
        ("ISL", "128 1024 8192 32768", "11 10 9 8", [f"A ({n:,} in)" for n in (128, 1024, 8192, 32768)]),
        ("Run", "1 1 2 2", "8 9 8 9", ["A", "A (earlier run 1)"]),
        ("Server", "10.0.0.1 10.0.0.1 10.0.0.2 10.0.0.2", "8 9 8 9", ["A", "A (earlier run 1)"]),
    ],
)
def test_set_ups_are_named_by_what_differs_and_only_the_rest_are_repeats(read, header, cells, loads, names):
    pairs = enumerate(zip(loads.split(), cells.split(" "), strict=True))
    curves, _ = read(f"{HEADER},{header}", *(f"A,m,{load},{800 + n},100,200,{cell}" for n, (load, cell) in pairs))
    assert [curve[0].system for curve in curves] == names
    assert len({curve[0].curve_id for curve in curves}) == len(names)


def test_identical_rows_count_once_and_unused_columns_are_named_once(read):
    block = (f"{HEADER},Cost,Empty,Date", "A,m,8,800,100,200,5,,today")
    [[_]], problems = read(*block, *block)
    assert problems.endswith('t.csv: columns not used: "Cost" and "Date"') and "\n" not in problems


@pytest.mark.parametrize(("cells", "kilowatts"), [("10200,8", None), ("700,", None), ("10.2,", 10.2), ("132,72", 132)])
def test_a_power_without_a_unit_is_kilowatts_only_where_watts_are_impossible(read, cells, kilowatts):
    [[point]], problems = read(f"{HEADER},Power,GPUs", f"A,m,8,800,100,200,{cells}")
    assert (point.power_kw, "W or kW" in problems) == (kilowatts, not kilowatts)


@pytest.mark.parametrize("name", ["dstack-pd-csv", "dstack-r1-csv", "md-together", "md-agentic-gb200"])
def test_a_public_table_gives_its_expected_curves(samples, name):
    wanted = {}
    expected = json.loads((samples / "wild" / name / "expected.json").read_text())["points"]
    for point in sorted(expected, key=lambda point: point["concurrency"]):
        wanted.setdefault(point.pop("curve", None), []).append(point)
    curves, problems = curves_at(samples / "wild" / name / "input")
    found = [[{key: getattr(point, key) for key in expected[0]} for point in curve] for curve in curves]
    assert len(found) == len(wanted) == len({curve[0].system for curve in curves})
    assert all([pytest.approx(point) for point in curve] in found for curve in wanted.values())
    assert wanted or "input plus output" in problems


PIECES = [
    "",
    "|",
    "\n",
    "\n\n",
    ",",
    "\t",
    "---",
    "#",
    "*",
    "0",
    "-1",
    "1e99",
    "1,000",
    "(",
    "per GPU",
    "total ",
    "\\",
    "٣",
]
CHOICES = [
    "concurrency=#1",
    "system_tps=#2",
    "ttft_mean_s=#3",
    "accelerators=0",
    "setting=#2",
    "ignore=#1",
    "decimal=,",
]


@pytest.mark.parametrize("text", [README[-420:], BLOCKS, TURNED, SPLIT, COMPOUND, SIDES, TITLED], ids=range(7))
def test_a_damaged_table_gives_usable_points_or_a_reason(tmp_path, text):
    rng = random.Random(len(text))
    for _ in range(100):
        damaged = text
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(damaged))
            damaged = damaged[:at] + rng.choice(PIECES) + damaged[at + rng.choice((0, 1, 8)) :]
        dialogue = Dialogue(tuple(map(ColumnChoice.parse, rng.sample(CHOICES, rng.choice((0, 0, 2))))))
        points, problems = read_paths([save(tmp_path / "t.md", damaged)], dialogue=dialogue)
        assert points or problems, damaged
        assert all(point.concurrency > 0 and 0 < point.system_tps < 1e15 for point in points), damaged
