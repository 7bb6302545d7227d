import pytest

from tests.readers.files import curves_at, inferencex, save


def read(tmp_path, *rows):
    return curves_at(save(tmp_path / "api.json", list(rows)))


def test_seconds_become_milliseconds_and_unknown_hardware_is_kept(tmp_path):
    [[point]], problems = read(tmp_path, inferencex())
    assert (point.system_tps, point.ttft_p99_ms, point.interactivity, point.ttft_p90_ms) == (400, 400, 50, None)
    assert (point.accelerator, point.accelerators_used, point.source_kind, problems) == ("X9000", 4, "other", "")


def test_a_disaggregated_rate_is_per_decode_gpu_but_all_gpus_are_bought(tmp_path):
    row = inferencex(disagg=True, num_prefill_gpu=16, num_decode_gpu=8, metrics={"output_tput_per_gpu": 2151.45})
    [[point]], _ = read(tmp_path, row)
    assert (round(point.system_tps), round(point.system_tps / point.accelerators_used)) == (17_212, 717)


def test_tensor_and_expert_parallelism_share_their_gpus(tmp_path):
    [[point]], _ = read(tmp_path, inferencex(decode_ep=4, num_decode_gpu=16))
    assert (point.accelerators_used, point.system_tps) == (4, 400) and "inferred" in point.caveat


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (inferencex(decode_ep=4, num_decode_gpu=16, metrics={"mean_e2el": None}), "may be TP × EP"),
        (inferencex(metrics={"output_tput_per_gpu": None}), "only input and output together"),
        (inferencex(benchmark_type="agentic_traces"), "only single-turn"),
    ],
)
def test_a_row_whose_output_is_unknown_is_left_out(tmp_path, row, cause):
    [curve], problems = read(tmp_path, inferencex(conc=9), row)
    assert len(curve) == 1 and "row 2: " in problems and cause in problems


def test_dates_and_lengths_are_never_joined_in_one_curve(tmp_path):
    march = inferencex(date="2027-03-01", metrics={"output_tput_per_gpu": 90})
    curves, _ = read(tmp_path, inferencex(), march, inferencex(isl=1000, conc=9))
    assert [[point.system_tps for point in curve] for curve in curves] == [[360], [400], [400]]


def test_two_deployments_at_one_concurrency_are_two_curves(tmp_path):
    larger = inferencex(decode_tp=8, num_decode_gpu=8, metrics={"output_tput_per_gpu": 50})
    curves, problems = read(tmp_path, inferencex(), larger)
    assert ([curve[0].accelerators for curve in curves], problems) == ([4, 8], "")


@pytest.mark.parametrize("unit", ["ms", "s"])
def test_its_csv_holds_seconds_whatever_the_header_says(tmp_path, unit):
    content = (
        "# Licensed to nobody\n"
        f"Model,Hardware,Hardware Key,TP,Concurrency,Throughput/GPU (tok/s),Output Throughput/GPU (tok/s),"
        f"Median TPOT ({unit}),P99 TPOT ({unit}),P99 TTFT ({unit}),Disaggregated\n"
        "Fable,X9000 (Dream),x9000_dream,4,20,900,100,0.049,0,0.4,false\n"
    )
    [[point]], problems = curves_at(save(tmp_path / "export.csv", content))
    assert (point.tpot_p50_ms, round(point.interactivity, 1), point.tpot_p99_ms) == (49, 20.4, None)
    assert (point.system_tps, point.ttft_p99_ms, problems) == (400, 400, "")


def test_its_calculators_interpolated_figures_are_refused(tmp_path):
    curves, problems = curves_at(save(tmp_path / "c.csv", "GPU,Target Interactivity (tok/s/user)\nX9000,35\n"))
    assert not curves and "interpolates" in problems
