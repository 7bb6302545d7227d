import pytest

from dashboard.results.models import one_spelling_each, similar_model
from dashboard.results.point import Point


@pytest.mark.parametrize(
    ("model", "meant"),
    [
        ("nvidia/DeepSeek-R1-0528-FP4", "DeepSeek-R1"),
        ("Qwen3.6-35B", "Qwen3.6-35B-A3B"),
        ("kimi-k3", None),
        ("Fable", None),
    ],
)
def test_an_unknown_model_is_matched_only_to_a_like_name(model, meant):
    assert similar_model(model) == meant


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (["Fable-70B", "fable 70b", "FABLE_70B", "Fable70B"], ["Fable-70B"] * 4),
        (["fable 70b", "acme/Fable-70B"], ["acme/Fable-70B"] * 2),
        (["Fable-70B", "acme/Fable-70B", "rival/Fable-70B"], None),
        (["Fable-3-8B", "Fable-3.8B", "Fable-38B", "Fable-38B+", "Fable-38B-FP8"], None),
    ],
)
def test_only_spellings_of_one_model_are_joined(written, kept):
    points, _ = one_spelling_each([Point(model, model, 8, system_tps=800.0) for model in written])
    assert [point.model for point in points] == (kept or written)
