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
    [("Cloud Box", "Cloud Box · 8× Unicorn"), ("Box 8x Unicorn", "Box 8x Unicorn"), (None, "local-1 · 8× Unicorn")],
)
def test_a_curve_with_no_submitter_is_labelled_by_its_system(system, label):
    assert labels(curve("local-1", (10, 10), organization=None, system=system)) == [label]
