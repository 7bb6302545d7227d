"""Three typical buyers, as ready-made requirements."""

from typing import Any, NamedTuple

from dashboard.analysis.query.parameters import DEFAULTS, Query

_SET_BY_A_PRESET = ("max_ttft", "ttft_percentile", "min_interactivity", "rank_by", "availability", "fastest")


class Preset(NamedTuple):
    name: str
    assumes: str
    values: dict[str, Any]

    @property
    def changes(self) -> dict[str, Any]:
        """Everything that any preset sets, so that choosing one leaves nothing of the last."""
        return {name: DEFAULTS[name] for name in _SET_BY_A_PRESET} | self.values

    def applied_to(self, query: Query) -> Query:
        return query.but(**self.changes)

    def matches(self, query: Query) -> bool:
        return all(getattr(query, name) == value for name, value in self.changes.items())


CHATBOT = Preset(
    "Chatbot",
    "People wait for each reply: the first token within 400 ms for 95% of requests, then 20 tokens/s or more.",
    {"max_ttft": 400.0, "min_interactivity": 20.0},
)
PRESETS = (
    CHATBOT,
    Preset(
        "Internal tool",
        "Cost comes first: any first-token time, 10 tokens/s or more, ranked per accelerator, Available systems only.",
        {"min_interactivity": 10.0, "rank_by": "accelerator", "availability": ("Available",)},
    ),
    Preset(
        "Power users",
        "Long answers must arrive fast: any first-token time, 80 tokens/s or more, with each system's top speed shown.",
        {"min_interactivity": 80.0, "fastest": True},
    ),
)
