import pytest

from dashboard.results.models import similar_model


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
