import pytest

from dashboard.analysis.compare.comparability import CHECKLIST, checklist, comparability_line
from tests.builders import ask, curve, results_of

DISCLOSED = {"precision": "NVFP4", "speculative_decoding": "off", "software": "Loom 1.0", "dataset": "agentic_coding"}
DISCLOSED["accuracy"] = "gpqa 80.0"


def pair(first, second, **query):
    curves = curve("A", (50, 200), **DISCLOSED | first), curve("B", (50, 100), **DISCLOSED | second)
    return ask(results_of(*curves), **query)


def verdicts(readings):
    return {check.item.title: check.verdict for check in checklist(readings)}


@pytest.mark.parametrize(
    ("column", "first", "second", "item", "verdict"),
    [
        ("precision", "nvfp4", "NVFP4", "Precision", "same"),
        ("precision", "FP8", "NVFP4", "Precision", "differs"),
        ("precision", "unspecified", "unspecified", "Precision", "not disclosed"),
        ("precision", None, "FP8", "Precision", "not disclosed"),
        ("dataset", "agentic_coding", "mlperf_agentic_inference_dataset", "Dataset and workload kind", "same"),
        ("dataset", "agentic_coding", "agentic_combined", "Dataset and workload kind", "same"),
        ("dataset", "agentic_coding", "cnn_dailymail", "Dataset and workload kind", "differs"),
        ("software", "Loom 1.0", "Loom 1.1", "Software versions", "differs"),
        ("software", "Loom", "Loom", "Software versions", "not disclosed"),
        ("accuracy", "quiz 93.00%; inline 59.13%", "quiz 93.50%; inline 58.60%", "Model and accuracy", "same"),
        ("accuracy", "quiz 69.00%", "quiz 71.00%", "Model and accuracy", "differs"),
        ("accuracy", "quiz 69.00%", "exam 69.00%", "Model and accuracy", "differs"),
        ("interactivity_basis", "tpot_p90", "tpot_p50", "Round and metric definitions", "differs"),
        ("source_kind", "mlperf", "other", "Round and metric definitions", "differs"),
        ("organization", None, None, "Who ran it", "not disclosed"),
    ],
)
def test_each_item_is_same_differs_or_not_disclosed(column, first, second, item, verdict):
    assert verdicts(pair({column: first}, {column: second}).readings)[item] == verdict


def test_differences_come_first_and_no_item_is_left_out():
    found = [check.verdict for check in checklist(pair({"precision": "FP8"}, {}).readings)]
    assert len(found) == len(CHECKLIST)
    assert found == sorted(found)
    assert set(found) == {"differs", "not disclosed", "same"}


def test_accelerators_are_those_of_the_readings(published):
    def at(floor):
        answer = ask(
            published, model="kimi-k3", min_interactivity=floor, submitter="google,nvidia", accelerator="gb300"
        )
        return verdicts(answer.readings), comparability_line(answer)

    found, line = at(30)
    assert (found["Accelerators and nodes"], found["Precision"], found["Software versions"]) == (
        "differs",
        "same",
        "same",
    )
    assert line == "The ranked systems differ in accelerators used (32 and 48)."
    found, line = at(60)
    assert (found["Accelerators and nodes"], line) == ("same", None)


def test_a_curve_without_a_reading_is_described_by_its_closest_point():
    varying = curve("A", (20, 100), (50, 200, 100, {"accelerators_used": 4}), nodes_used=1)
    answer = ask(results_of(varying, curve("B", (90, 100), nodes_used=1)), min_interactivity=60)
    assert verdicts(answer.readings)["Accelerators and nodes"] == "differs"


def test_the_line_never_takes_silence_for_sameness():
    assert comparability_line(pair({}, {})) is None
    silent = {"precision": None}
    assert comparability_line(pair(silent, silent)) == "Not all of the ranked systems disclose precision."
    assert comparability_line(pair(silent, {"availability": "Preview", "status": "provisional"})) == (
        "The ranked systems differ in review status and availability. Not all disclose precision."
    )


def test_the_line_warns_of_accuracy():
    assert comparability_line(pair({}, {"accuracy": "gpqa 70.0"})) == "The ranked systems differ in accuracy."


def test_the_line_leaves_out_systems_that_miss_the_limits():
    curves = curve("A", (50, 200), **DISCLOSED), curve("B", (50, 100), **DISCLOSED), curve("C", (5, 900))
    assert comparability_line(ask(results_of(*curves), min_interactivity=20)) is None
    assert "precision" in comparability_line(ask(results_of(*curves)))
