"""Files that the release wrote open whole. History has its own tests."""

import pytest

import dashboard
from tests.release.curves import ACME, CATALOG, NOWHERE, POINTS, PRETEND, V1
from tests.release.plans import APPLICATIONS, NEEDS, PLAN, PRICES, QUOTES
from tests.release.surfaces import assert_holds, file_text, frame_rows

# What the report workbook's Points sheet has a column for.
IN_THE_WORKBOOK = (
    *("organization", "system", "model", "round", "dataset", "workload", "division", "availability", "available_by"),
    *("concurrency", "system_tps", "interactivity", "interactivity_basis", "offline", "configuration", "caveat"),
    *("ttft_p50_ms", "ttft_p90_ms", "ttft_p95_ms", "ttft_p99_ms"),
    *("tpot_p50_ms", "tpot_p90_ms", "tpot_p95_ms", "tpot_p99_ms"),
    *("accelerator", "accelerators", "accelerators_used", "power_kw", "power_estimated"),
    *("precision", "framework", "software", "source_kind"),
)


@pytest.mark.parametrize("name", ["catalog.csv", "catalog.parquet"])
def test_a_catalogue_opens_whole_in_the_command_in_python_and_on_a_server(data, client_of, monkeypatch, name):
    whole = {"points": POINTS, "problems": []}
    assert_holds(data("points", "--catalog", V1 / name, "--strict"), whole)
    assert_holds(client_of(V1 / name).get("/api/v1/points").json, whole)
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(V1 / name))
    assert_holds(frame_rows(dashboard.load()), POINTS)


@pytest.mark.parametrize("name", ["prices.csv", "prices.xlsx", "plan.xlsx"])
def test_prices_open_whole(data, name):
    assert_holds(data("plan", APPLICATIONS, "--prices", V1 / name, "--catalog", CATALOG, "--strict"), PLAN)


@pytest.mark.parametrize("name", ["applications.csv", "applications.xlsx", "plan.xlsx"])
def test_applications_open_whole(data, name):
    assert_holds(data("plan", V1 / name, "--prices", PRICES, "--catalog", CATALOG, "--strict"), PLAN)


def test_a_report_workbook_opens_as_its_prices_and_its_demand(data):
    plan = data("plan", V1 / "report.xlsx", "--prices", V1 / "report.xlsx", "--catalog", CATALOG, "--strict")
    needs = {name: value for name, value in NEEDS[0].items() if name != "name"}
    assert_holds(plan["applications"], [needs | {"options": [QUOTES[PRETEND], QUOTES[NOWHERE], QUOTES[ACME]]}])


def test_a_report_workbook_without_a_response_opens_as_its_points(data):
    expected = [
        {name: point[name] for name in IN_THE_WORKBOOK}
        for point in POINTS
        if point["curve_id"] in (ACME, NOWHERE, PRETEND)
    ]
    found = data("points", V1 / "report.xlsx", "--no-published", "--strict")["points"]
    assert_holds(sorted(found, key=lambda point: point["organization"]), expected)
    assert len({point["curve_id"] for point in found}) == 3


def test_a_filled_vendor_response_opens_as_one_unverified_curve(data):
    offer = {
        "curve_id": "own-bcb23490ffa2",
        "model": "Fable-70B",
        "organization": "Make-Believe Systems",
        "system": "Fictional Offered Box",
        "accelerator": "Kraken K5",
        "accelerators_used": 8,
        "power_kw": 9.5,
        "precision": "FP8",
        "software": "DreamServe 3.0",
        "division": "Standardized",
        "availability": "Preview",
        "available_by": "2099-01-31",
        "source_kind": "mlperf",
        # The vendor claims both.
        "status": "unverified",
        "result_id": None,
    }
    expected = [
        offer | {"concurrency": 12, "system_tps": 1200, "interactivity": 100, "ttft_p95_ms": 210},
        offer | {"concurrency": 48, "system_tps": 3600.5, "interactivity": 75, "ttft_p95_ms": 390},
    ]
    assert_holds(data("points", V1 / "report-with-response.xlsx", "--no-published", "--strict")["points"], expected)


@pytest.mark.parametrize("named_by", ["flag", "environment"])
def test_every_notice_of_a_notices_file_is_printed(printed, tmp_path, monkeypatch, named_by):
    flag = ["--notices", V1 / "notices.txt"] if named_by == "flag" else []
    if not flag:
        monkeypatch.setenv("ENDPOINTS_NOTICES", str(V1 / "notices.txt"))
    file = tmp_path / "report.xlsx"
    printed("export", "--catalog", CATALOG, "--status", "all", "--rank-by", "accelerator", *flag, "-o", file)
    notices = [
        "Fictional trademark notice, on two lines.",
        "Fictional notice for verified results.",
        "Fictional notice for unverified results.",
        "Fictional notice for mixed results.",
        "Fictional notice for provisional results.",
        "Fictional notice for Preview results.",
        "Fictional notice for derived figures.",
    ]
    found = file_text(file.read_bytes(), file.name)
    assert [notice for notice in notices if notice not in found] == []
