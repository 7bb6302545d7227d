"""Three typical buyers, as ready-made requirements."""

from typing import Any, NamedTuple

from dashboard.analysis.query.parameters import DEFAULTS, Query
from dashboard.results.criteria import limit_parameters


class Preset(NamedTuple):
    name: str
    assumes: str
    values: dict[str, Any]

    @property
    def named(self) -> dict[str, Any]:
        """What it sets. Every preset states the whole requirement."""
        return {name: DEFAULTS[name] for name in limit_parameters()} | self.values

    def changes(self, query: Query) -> dict[str, Any]:
        """It takes back what the preset in force had set, and leaves the user's other choices alone."""
        in_force = (name for preset in PRESETS if preset.matches(query) for name in preset.values)
        return {name: DEFAULTS[name] for name in in_force} | self.named

    def applied_to(self, query: Query) -> Query:
        return query.but(**self.changes(query))

    def matches(self, query: Query) -> bool:
        return all(getattr(query, name) == value for name, value in self.named.items())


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
