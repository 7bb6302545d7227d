import pytest

from dashboard.analysis.compare.claims import claim_between
from dashboard.analysis.compare.comparability import checklist, comparability_line
from tests.builders import ask, curve, results_of

DISCLOSED = {"precision": "FP8", "speculative_decoding": "off", "software": "Loom 1.0", "dataset": "fictional_prompts"}
DISCLOSED |= {"accuracy": "quiz 100; exam 50", "nodes_used": 1}
DISCLOSED |= {"power_kw": 10.0, "power_estimated": False, "cooling": "air"}
ON_CPUS = {"accelerators": 0, "accelerators_used": 0, "accelerator": None, "cpu": "Pony 9"}
LOAD_TEST = {"source_kind": "other", "input_tokens_mean": 500}


def answer_with(first, second):
    return ask(results_of(curve("A", (50, 200), **DISCLOSED | first), curve("B", (50, 100), **DISCLOSED | second)))


def verdict_on(title, answer):
    return next(check.verdict for check in checklist(answer.readings) if check.item.title.startswith(title))


@pytest.mark.parametrize(
    ("first", "second", "title", "verdict"),
    [
        ({}, {"accuracy": "quiz 99; exam 50"}, "Model", "same"),
        ({}, {"accuracy": "quiz 98.9; exam 50"}, "Model", "differs"),
        ({}, {}, "Power", "same"),
        ({}, {"power_kw": 12.0}, "Power", "differs"),
        ({}, {"power_estimated": True}, "Power", "differs"),
        ({}, {"power_estimated": None}, "Power", "not disclosed"),
        ({}, {"power_kw": None, "power_estimated": True}, "Power", "not disclosed"),
        ({}, {"interactivity_basis": None}, "Round", "not disclosed"),
        ({"accelerator": "NVIDIA H200"}, {"accelerator": "H200 NVIDIA"}, "Accelerators", "same"),
        ({}, {"accelerator": "Unicorn Ultra"}, "Accelerators", "differs"),
        (ON_CPUS, ON_CPUS | {"cpu": None}, "Accelerators", "not disclosed"),
        (LOAD_TEST, LOAD_TEST, "Dataset", "not disclosed"),
        ({}, LOAD_TEST | {"output_tokens_mean": 500}, "Dataset", "differs"),
    ],
)
def test_an_item_is_the_same_only_when_both_state_it_and_agree(first, second, title, verdict):
    assert verdict_on(title, answer_with(first, second)) == verdict


def test_accuracy_is_that_of_the_scored_point_nearest_to_the_reading():
    scored = (90, 100, 100, {"accuracy": "quiz 60"}), (80, 200), (50, 300), (10, 400, 100, {"accuracy": "quiz 70"})
    later = (10, 400, 100, {"accuracy": "quiz 80", "concurrency": 5})
    rival = curve("B", (50, 100), accuracy="quiz 80")
    answer = ask(results_of(curve("A", *scored, later), rival), min_interactivity=20)
    assert (answer.first.point.concurrency, verdict_on("Model", answer)) == (4, "same")


@pytest.mark.parametrize(
    ("second", "named"),
    [
        ({"division": "Serviced"}, "division"),
        ({"interactivity_basis": "tpot_p50"}, "speed measure"),
        ({"dataset": "other_prompts"}, "dataset"),
    ],
)
def test_the_warning_line_names_what_differs(second, named):
    assert comparability_line(answer_with({}, second)) == f"The ranked systems differ in {named}."


def test_the_warning_line_gives_a_range_of_sizes_only_when_it_looked_at_every_ranked_system():
    def line(count):
        curves = (curve(f"c{n}", (50, 100 - n), accelerators_used=n + 1, **DISCLOSED) for n in range(count))
        return comparability_line(ask(results_of(*curves)))

    assert line(10) == "The ranked systems differ in accelerators used (1 to 10)."
    assert line(11) == "The ranked systems differ in accelerators used."


def test_systems_without_accelerators_are_sized_by_their_nodes():
    one, two = (curve("A", (50, 100), **DISCLOSED | ON_CPUS | {"nodes_used": nodes})[0] for nodes in (1, 2))
    assert claim_between(one, two).kind == "Different sizes"
