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
