import pytest

from dashboard.analysis.labels import labels
from tests.builders import curve


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"system": "Acme 8x Unicorn"}, "Acme 8x Unicorn"),
        ({"system": "Acme 4x Unicorn"}, "Acme 4x Unicorn · 8× Unicorn"),
        ({"system": "Acme", "accelerators": 0}, "Acme · CPU only"),
    ],
)
def test_an_own_curve_names_its_hardware_once(columns, label):
    assert labels(curve("own-1", (10, 10), **columns)) == [label]


@pytest.mark.parametrize(
    ("system", "label"),
    [
        ("Cloud Box", "Cloud Box · 8× Unicorn"),
        ("Box 8x Unicorn", "Box 8x Unicorn"),
        (None, "Unnamed system · 8× Unicorn"),
    ],
)
def test_a_curve_with_no_submitter_is_labelled_by_its_system(system, label):
    assert labels(curve("local-1", (10, 10), organization=None, system=system)) == [label]


def test_curves_that_nothing_tells_apart_are_numbered():
    own = [curve(key, (10, 10), system="Rig", accelerators=None, accelerator=None)[0] for key in ("own-b", "own-a")]
    assert labels(own) == ["Rig", "Rig (2)"]
    assert labels(own, taken=["Rig", "Rig (2)"])[1] not in ("Rig", "Rig (2)", labels(own, ["Rig", "Rig (2)"])[0])
    published = [curve(key, (10, 10), organization="Acme", system="Box")[0] for key in ("local-b", "local-a")]
    assert labels(published) == labels(published[::-1])[::-1] == ["Acme · 8× Unicorn (2)", "Acme · 8× Unicorn"]


def test_sweeps_of_one_name_are_told_apart_by_their_lengths():
    heads = [
        curve(f"own-{n}", (10, 10), system="Rig", source_kind="other", input_tokens_mean=n)[0] for n in (128, 8000)
    ]
    assert labels(heads) == ["Rig · 8× Unicorn · 128 tokens in", "Rig · 8× Unicorn · 8,000 tokens in"]
