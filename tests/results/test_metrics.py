import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.results.metrics import amount, milliseconds, round_down, round_up, speed


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (amount, 82685.7, "82,686"),
        (amount, 53.76, "53.8"),
        (amount, 99.97, "100"),
        (milliseconds, 400.2, "401"),
        (milliseconds, 400.0, "400"),
        (speed, 29.96, "29.9"),
        (speed, 1089.0, "1,089.0"),
    ],
)
def test_figures_are_written_without_flattering(write, value, text):
    assert write(value) == text


@given(st.floats(0.01, 1e7))
def test_limits_round_outward_and_stay_close(value):
    assert value * 0.9 <= round_down(value) <= value <= round_up(value) < value + 1
