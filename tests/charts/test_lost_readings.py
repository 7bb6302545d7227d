import pytest

from dashboard.charts.curves import curve_chart
from tests.builders import ask, curve, results_of


@pytest.mark.parametrize(
    ("zoom", "said"),
    [
        ("0,99,0,999", "Zoomed in on a part of the curves."),
        ("0,99,0,600", "The reading of A · 8× Unicorn lies outside it."),
        ("0,99,0,200", "Every reading lies outside it."),
    ],
)
def test_a_zoom_says_which_readings_it_cuts_off(zoom, said):
    results = results_of(curve("A", (80, 100), (50, 900)), curve("B", (80, 100), (40, 500)))
    assert curve_chart(ask(results, zoom=zoom)).remarks[-1] == said
