"""The fictional curves in v1/, written out, under the column names that were released."""

from pathlib import Path

V1 = Path(__file__).parent / "v1"
CATALOG = V1 / "catalog.csv"

ACME = "1.0.0.fable.fictional_prompts.1"
NOWHERE = "1.0.0.fable.fictional_prompts.2"
PRETEND = "1.0.0.fable.fictional_prompts.3"
UNREAL = "local-unreal"
OLDER = "0.7.0.fable.fictional_prompts.1"
UNDATED = "local-undated"
AGENTIC = "1.0.0.fable.fictional_tasks.1"
FIGMENT = "1.0.0.figment.fictional_tasks.1"

POINT_COLUMNS = (
    *("curve_id", "result_id", "organization", "system", "model", "round", "dataset", "workload", "division"),
    *("availability", "available_by", "concurrency", "system_tps", "qps", "interactivity", "interactivity_basis"),
    *("ttft_p50_ms", "ttft_p90_ms", "ttft_p95_ms", "ttft_p99_ms"),
    *("tpot_p50_ms", "tpot_p90_ms", "tpot_p95_ms", "tpot_p99_ms"),
    *("duration_s", "requests_completed", "requests_failed", "input_tokens_mean", "output_tokens_mean"),
    *("accuracy", "configuration", "caveat", "offline", "accelerator", "accelerator_memory", "accelerators"),
    *("nodes", "cpu", "cpus", "cooling", "accelerators_used", "nodes_used", "power_kw", "system_power_kw"),
    *("power_estimated", "framework", "software", "driver", "operating_system", "precision", "speculative_decoding"),
    *("status", "status_basis", "source_kind", "source_format", "source_url", "source_path", "retrieved", "obtained"),
)
_MEASURED = ("concurrency", "system_tps", "interactivity", "ttft_p50_ms", "ttft_p90_ms", "ttft_p95_ms", "ttft_p99_ms")
_USUAL = {
    "model": "Fable-70B",
    "round": "1.0",
    "dataset": "fictional_prompts",
    "workload": "single-turn",
    "division": "Standardized",
    "availability": "Available",
    "interactivity_basis": "tpot_p90",
    "status": "verified",
    "status_basis": "invented for a test",
    "source_kind": "mlperf",
    "source_format": "Endpoints v1.0",
    "source_url": "https://example.com/fictional",
    "source_path": "curves.csv",
    "retrieved": "2026-12-01",
    "obtained": "made up; no system was measured",
}


def _point(*figures, **more):
    return dict(zip(_MEASURED, figures, strict=True)) | more


def _curve(curve_id, organization, system, accelerator, accelerators, points, **more):
    shared = {
        "curve_id": curve_id,
        "result_id": None if curve_id.startswith("local-") else curve_id,
        "organization": organization,
        "system": system,
        "accelerator": accelerator,
        "accelerators": accelerators,
        "accelerators_used": accelerators,
    }
    return [dict.fromkeys(POINT_COLUMNS) | _USUAL | shared | more | point for point in points]


# A point that states every figure that a run can have.
_WHOLE_RUN = {
    "qps": 5.25,
    "tpot_p50_ms": 12.5,
    "tpot_p90_ms": 16.0,
    "tpot_p95_ms": 18.0,
    "tpot_p99_ms": 24.0,
    "duration_s": 2400.0,
    "requests_completed": 12600,
    "requests_failed": 0,
    "input_tokens_mean": 1000.5,
    "output_tokens_mean": 761.9047619047619,
    "accuracy": "fictional_score 90.5%",
    "configuration": "TP 8, DP 1",
    "caveat": "Invented, “naïvely”",
}
_AGENTIC = {"workload": "agentic", "dataset": "fictional_tasks", "interactivity_basis": "end-to-end"}

POINTS = [
    *_curve(
        *(ACME, "Acme Compute", "Fictional Unicorn Box", "Unicorn U1", 8),
        [
            _point(8, 1000, 125, 100, 150, 200, 250),
            _point(64, 4000, 62.5, 200, 300, 380, 500, **_WHOLE_RUN),
            _point(96, 4800, 50, 250, 390, 440, 600),
            _point(256, 10000, 40, 395, 600, 780, 1000),
            _point(1024, 12345, 12, 5000, 6000, 7000, 8000, offline="dedicated"),
        ],
        accelerator_memory="128 GB",
        nodes=1,
        nodes_used=1,
        cpu="Mythical M1",
        cpus=2,
        cooling="air",
        power_kw=10,
        system_power_kw=10,
        power_estimated=False,
        framework="DreamServe",
        software="DreamServe 2.0",
        driver="1.2.3",
        operating_system="Fairy Linux 9",
        precision="FP8",
        speculative_decoding="MTP",
    ),
    *_curve(
        *(NOWHERE, "Nowhere Labs, Ltd", "Fictional Griffin Box", "Griffin G2", 16),
        [
            _point(16, 1600, 100, 120, 160, 240, 300, accelerators_used=8, nodes_used=1, power_kw=16),
            _point(128, 6000, 45, 200, 280, 350, 450, nodes_used=2, power_kw=32, offline="elected"),
        ],
        status="provisional",
        division="Serviced",
        availability="Preview",
        available_by="2099-03-15",
        nodes=2,
        system_power_kw=32,
        power_estimated=True,
        framework="MirageLLM",
        precision="BF16",
    ),
    *_curve(
        *(PRETEND, "Pretend Systems", "Fictional Phoenix Box", "Phoenix P3", 4),
        [_point(4, 600, 150, 50, 70, 90, 120), _point(100, 3900, 39, 150, 200, 300, 390)],
        division="RDI",
        availability="RDI",
        power_kw=12,
    ),
    *_curve(
        *(UNREAL, "Unreal Cloud", "Fictional Dragon Box", "Dragon D4", 2),
        [_point(32, 2000, 62.5, None, None, None, 390)],
        status="unverified",
    ),
    *_curve(
        *(OLDER, "Acme Compute", "Fictional Old Box", "Unicorn U0", 8),
        [_point(10, 700, 70, 100, 150, 200, 250)],
        round="0.7",
    ),
    *_curve(
        *(UNDATED, "Example Labs", "Fictional Kraken Box", "Kraken K5", 1),
        [_point(5, 300, 60, 100, 150, 200, 250)],
        round=None,
    ),
    *_curve(
        *(AGENTIC, "Acme Compute", "Fictional Agent Box", "Unicorn U1", 8),
        [_point(20, 900, 45, 100, 150, 200, 250)],
        **_AGENTIC,
    ),
    *_curve(
        *(FIGMENT, "Acme Compute", "Fictional Figment Box", "Unicorn U1", 4),
        [_point(10, 500, 50, 500, 700, 900, 1100), _point(50, 1500, 30, 900, 1400, 1900, 2500)],
        **_AGENTIC,
        model="Figment-Agent",
        power_kw=5,
    ),
]

# A visitor's own: v1/my-curve.csv, and the first in v1/stores.json. Saved prices and links hold its ID.
MINE = "own-0e41d0e03404"
