"""The prices and applications in v1/, written out, and the plan that they come to."""

from tests.release.curves import ACME, FIGMENT, NOWHERE, PRETEND, V1

PRICES, APPLICATIONS = V1 / "prices.csv", V1 / "applications.csv"
AGENTS = "Agents, “naïve”"


def _rows(names, *rows):
    return [dict(zip(names, row, strict=True)) for row in rows]


QUOTES = dict(
    zip(
        (ACME, NOWHERE, PRETEND, FIGMENT),
        _rows(
            ("price", "per", "years", "electricity", "currency", "utilization", "system_hourly_cost"),
            (36, "system-hour", None, None, "EUR", 0.8, 36),
            (2.5, "accelerator-hour", None, None, "EUR", 0.8, 40),
            (438_000, "purchase", 5, 0.25, "EUR", 0.8, 13),
            (10, "system-hour", None, None, "EUR", 0.8, 10),
        ),
        strict=True,
    )
)
NEEDS = _rows(
    (
        *("name", "model", "max_ttft", "ttft_percentile", "min_interactivity", "users", "tokens_per_s"),
        *("requests_per_user", "headroom", "spares"),
    ),
    ("Chat", "Fable-70B", 400, 95, 20, 1000, None, 1, 0, 0),
    (AGENTS, "Figment-Agent", 1500, 90, 25, 100, 9000, 2, 25, 1),
    ("Voice", "Fable-70B", 50, 99, None, 10, None, 1, 0, 0),
)

_WHO = _rows(
    ("curve_id", "organization", "status", "availability", "concurrency", "system_tps"),
    (PRETEND, "Pretend Systems", "verified", "RDI", 100, 3900),
    (NOWHERE, "Nowhere Labs, Ltd", "provisional", "Preview", 128, 6000),
    (ACME, "Acme Compute", "verified", "Available", 64, 4000),
    (FIGMENT, "Acme Compute", "verified", "Available", 50, 1500),
)
_FLEETS = _rows(
    (
        *("rank", "systems", "at_most", "accelerators", "power_kw", "hourly_cost", "monthly_cost", "break_even"),
        *("break_even_per", "cost_per_million_output_tokens", "would_rank", "unranked"),
    ),
    (1, 10, True, 40, 120, 130, 94_900, None, None, 1.1574074074074074, None, None),
    (2, 8, True, 128, 256, 320, 233_600, 1.015625, "accelerator-hour", 2.314814814814815, None, None),
    (3, 16, False, 128, 160, 576, 420_480, 8.125, "system-hour", 3.125, None, None),
    (1, 9, True, 36, 45, 90, 65_700, None, None, 2.314814814814815, None, None),
)
OPTIONS = [who | fleet | QUOTES[who["curve_id"]] for who, fleet in zip(_WHO, _FLEETS, strict=True)]

_OUTCOMES = _rows(
    ("round", "workload", "ranked_by", "options", "not_met"),
    ("1.0", "single-turn", "hourly_cost", OPTIONS[:3], []),
    ("1.0", "agentic", "hourly_cost", OPTIONS[3:], []),
    ("1.0", "single-turn", None, [], [ACME, NOWHERE, PRETEND]),
)
_BEST, _SINGLE = _rows(
    ("applications", "systems", "at_most", "accelerators", "power_kw", "hourly_cost", "monthly_cost"),
    (2, 19, True, 76, 165, 220, 160_600),
    (2, 25, True, 164, 205, 666, 486_180),
)
PLAN = {
    "applications": [needs | outcome for needs, outcome in zip(NEEDS, _OUTCOMES, strict=True)],
    "totals": _BEST,
    "single_submitter": {
        "organization": "Acme Compute",
        "applications": [{"name": "Chat"} | OPTIONS[2], {"name": AGENTS} | OPTIONS[3]],
        "lacking": [],
        "totals": _SINGLE,
    },
    "unserved": ["Voice"],
    "currency": "EUR",
    "problems": [],
}
