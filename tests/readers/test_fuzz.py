"""Whatever is done to a file, reading it gives usable points or a reason, and never an exception."""

import copy
import json
import math
import os
import random

import pytest
import yaml

from dashboard.readers.loader import read_paths
from dashboard.readers.tables.curve_columns import template_csv
from dashboard.results.table import to_table
from tests.readers import files
from tests.readers.files import pack, runs_of, save

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 60))
ODD = [
    None,
    True,
    0,
    -1,
    0.5,
    1e308,
    5e-324,
    10**40,
    math.nan,
    math.inf,
    "",
    "x",
    "9",
    "\ud800",
    [],
    [[]],
    [1],
    {},
    {"a": {}},
]
PIECES = [
    b"",
    b",",
    b'"',
    b"\n",
    b"\t",
    b";",
    b"\0",
    b"\xff",
    b"-",
    b"e99",
    b".",
    b"(",
    b"{",
    b"[",
    b"*a",
    b"!!int ",
    b"0",
]


def with_odd_values(document, rng):
    document = copy.deepcopy(document)
    for _ in range(rng.randint(1, 3)):
        places, waiting = [], [document]
        while waiting:
            node = waiting.pop()
            for key in node if isinstance(node, dict) else range(len(node)):
                places.append((node, key))
                waiting += [node[key]] if isinstance(node[key], dict | list) else []
        node, key = rng.choice(places)
        node[key] = copy.deepcopy(rng.choice(ODD))
    return document


def with_odd_bytes(content, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(content) + 1)
        piece = rng.choice(PIECES)
        content = content[:at] + piece + content[at + rng.choice((0, len(piece), len(piece), 9)) :]
    return content


def check(path):
    points, problems = read_paths([path])
    assert points or problems
    for point in points:
        assert point.concurrency > 0 and point.system_tps > 0 and point.model
        assert all(0 < value < math.inf for value in point if isinstance(value, float))
    assert len(to_table(points)) == len(points)


@pytest.mark.parametrize(
    "document",
    [
        files.summary(8),
        files.vllm(8, ttfts=[0.1, 0.1], itls=[[0.01], [0.01]], output_lens=[2, 2], errors=["", ""]),
        files.sglang(8, request_rate=4, concurrency=8),
        files.guidellm({"type_": "concurrent", "streams": 4}),
        files.aiperf({"phases": [{"kind": "profiling", "concurrency": 8}], "endpoint": {"model_names": ["Fable"]}}),
        [files.inferencex(), files.inferencex(disagg=True)],
    ],
    ids=["summary", "vllm", "sglang", "guidellm", "aiperf", "inferencex"],
)
def test_a_result_file_with_odd_values_or_bytes(tmp_path, document):
    rng = random.Random(0)
    for _ in range(ROUNDS):
        check(save(tmp_path / "run.json", with_odd_values(document, rng)))
        check(save(tmp_path / "run.json", with_odd_bytes(json.dumps(document).encode(), rng)))


@pytest.mark.parametrize("layout", ["v1.0", "v0.7"])
def test_a_tree_with_one_odd_file(tree, tmp_path, layout):
    root = runs_of(tree)[0] if layout == "v1.0" else files.write_v07(tmp_path / "old", "published")
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    paths += tree.rglob("system_power.json") if layout == "v1.0" else []
    rng = random.Random(0)
    for path in paths:
        clean = path.read_bytes()
        document = yaml.safe_load(clean) if path.suffix == ".yaml" else json.loads(clean)
        for _ in range(ROUNDS // 2):
            save(path, with_odd_values(document, rng) if rng.random() < 0.7 else with_odd_bytes(clean, rng))
            check(root)
        save(path, clean)


def test_a_table_with_odd_bytes(tmp_path, run):
    rng = random.Random(0)
    for content in (template_csv(), "\n".join(run("points", "--format", "csv").stdout.splitlines()[:3])):
        for _ in range(ROUNDS):
            check(save(tmp_path / "t.csv", with_odd_bytes(content.encode(), rng)))


@pytest.mark.parametrize("name", ["b.zip", "b.tar.gz"])
def test_an_archive_with_odd_bytes(tree, tmp_path, name):
    content, rng = pack(runs_of(tree)[0], tmp_path / name).read_bytes(), random.Random(0)
    for _ in range(ROUNDS):
        check(save(tmp_path / name, with_odd_bytes(content, rng)))


def test_a_workbook_with_odd_bytes(tmp_path):
    content, rng = files.workbook(Data=[line.split(",") for line in template_csv().splitlines()]), random.Random(0)
    for _ in range(ROUNDS // 10):
        check(save(tmp_path / "t.xlsx", with_odd_bytes(content, rng)))
