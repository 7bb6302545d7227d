import pytest

from dashboard.readers.mlperf.summary import measurements


@pytest.mark.parametrize(("stated", "doubted"), [(1000, False), (1010, False), (1088, True), (900, True)])
def test_a_stated_throughput_that_the_totals_do_not_give_is_a_caveat(stated, doubted):
    summary = {"duration_ns": 600e9, "output_sequence_lengths": {"total": 600_000}, "tps": stated}
    columns = measurements(summary, "single-turn")
    assert columns["system_tps"] == 1000
    assert (f"states {stated:,} tokens/s" in (columns["caveat"] or "")) == doubted
