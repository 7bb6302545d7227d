import os
import random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable, parse_json, parse_yaml

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.dates() | st.text(max_size=8)
documents = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(scalars, inner), max_leaves=12)
LAUGHS = "a0: &a0 [x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 5}]\n" for n in range(1, 15))


@given(documents, st.booleans())
def test_yaml_reads_as_pyyaml_reads_it(document, flow):
    text = yaml.safe_dump(document, default_flow_style=flow, sort_keys=False)
    assert parse_yaml(text.encode()) == yaml.safe_load(text)


@pytest.mark.parametrize(
    "text",
    ["a: &x {b: 1}\nc: {<<: *x, d: 2}", "a: !!str 1", "a: 010\nb: 1_000\nc: '1'\nd: no\ne: 1e3\nf:\ng: |\n 1\n", ""],
)
def test_yamls_rarer_forms_read_as_pyyaml_reads_them(text):
    assert parse_yaml(text.encode()) == yaml.safe_load(text)


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_json, "[" * 65 + "]" * 65, "more than 64 levels"),
        (parse_json, '["]",' * 65 + "1" + "]" * 65, "more than 64 levels"),
        (parse_json, "[" * 100_000, "more than 64 levels"),
        (parse_json, "[" + "1," * quotas.MAX_JSON_VALUES + "1]", "10,000,000 values"),
        (parse_yaml, "- " * 100_000, "more than 64 levels"),
        (parse_yaml, LAUGHS, "once its aliases are written out"),
        (parse_yaml, "- &a 1\n" + "- *a\n" * 101, "more than 100 aliases"),
        (parse_yaml, "#" * (quotas.MAX_YAML_BYTES + 1), "the limit for YAML"),
        (parse_yaml, "a: !!python/name:os.getcwd", "not valid YAML"),
        (parse_yaml, "a: 2027-13-45", "not valid YAML"),
    ],
    ids=range(10),
)
def test_a_document_past_a_limit_or_with_code_in_it_is_refused(parse, text, cause):
    with pytest.raises(Unreadable, match=cause):
        parse(text.encode())


def test_reading_yaml_entry_by_entry_never_changes_its_meaning():
    lines = [
        "a: 1",
        "b:",
        "c: 'x",
        'c: "x',
        "d: y'",
        'd: y"',
        "e: [1,",
        "f: 2]",
        "g: {",
        "h: 3}",
        "i: |",
        "i: >+",
        "",
        "# c",
    ]
    lines += ["  j: 4", "- k", "  more", "text", "? l", ": m", "a: 2", "n: !!str", "no: 5", "---", "o: &x 1", "p: *x"]
    rng = random.Random(0)
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", 60)) * 50):
        text = rng.choice(("\n", "\r\n")).join(rng.choices(lines, k=rng.randint(1, 5))) + rng.choice(("", "\n"))
        try:
            expected = yaml.load(text, yaml.CSafeLoader)
        except yaml.YAMLError:
            with pytest.raises(Unreadable):
                parse_yaml(text.encode())
        else:
            assert parse_yaml(text.encode()) == expected, text


def test_comments_fences_and_trailing_commas_are_passed_over_but_never_inside_text():
    assert parse_json(b'```json\n// note\n{"a": [1,], "b": "x,]",\n}\n```') == {"a": [1], "b": "x,]"}


def test_a_document_at_the_depth_limit_is_read():
    assert parse_json(b"[" * 64 + b"]" * 64) == parse_yaml(b"[" * 64 + b"]" * 64)
