"""What the release's page left in a browser, sent along with an export as the page sends it."""

import json

import pytest

from tests.release.curves import ACME, FIGMENT, MINE, NOWHERE, PRETEND, V1
from tests.release.plans import AGENTS
from tests.release.surfaces import assert_holds, sheets

_BROWSER = json.loads((V1 / "stores.json").read_text(encoding="utf-8"))
STORES = {
    "curves": _BROWSER["sessionStorage"]['{"stored":"curves"}'],
    "prices": _BROWSER["localStorage"]['{"stored":"prices"}'],
    "applications": _BROWSER["localStorage"]['{"stored":"applications"}'],
}
CURVE_IDS = (MINE, "own-8c1330aa0065", "own-d968e327d9f8", "own-c78b2b578b55")
# The Points sheet's header for each stored field that it shows as it is.
HEADERS = {
    "organization": "Submitter",
    "system": "System",
    "round": "Round",
    "workload": "Workload",
    "dataset": "Dataset",
    "division": "Division",
    "availability": "Availability",
    "available_by": "Available by",
    "concurrency": "Concurrency",
    "system_tps": "System throughput (tokens/s)",
    "interactivity": "Interactivity (tokens/s per user)",
    **{f"{time}_p{p}_ms": f"{time.upper()} P{p} (ms)" for time in ("ttft", "tpot") for p in (50, 90, 95, 99)},
    "accelerator": "Accelerator",
    "accelerators": "Accelerators",
    "accelerators_used": "Accelerators used",
    "power_kw": "Power (kW)",
    "precision": "Precision",
    "framework": "Framework",
    "software": "Software",
    "configuration": "Configuration",
    "caveat": "Caveat",
    "offline": "Offline",
    "source_kind": "Source kind",
}


@pytest.fixture
def workbook(client):
    def post(query):
        response = client.post(f"/export/report.xlsx?{query}", json=STORES)
        assert response.status_code == 200, response.text
        return sheets(response.data)

    return post


def columns(rows, *headers):
    return [tuple(row[header] for header in headers) for row in rows]


@pytest.mark.parametrize(("place", "curve_id"), list(enumerate(CURVE_IDS)))
def test_each_stored_curve_opens_whole_under_the_id_that_it_had(workbook, place, curve_id):
    stored = STORES["curves"]["curves"][place]
    expected = [
        {header: point.get(name) for name, header in HEADERS.items()}
        | {"Review status": "unverified", "Power estimated": {False: "no", None: None}[point.get("power_estimated")]}
        for point in (stored["shared"] | own for own in stored["points"])
    ]
    rows = workbook(f"model={stored['shared']['model']}&include_other=true")["Points"]
    assert_holds([row for row in rows if row["Curve ID"] == curve_id], expected)


def test_a_stored_load_test_is_exported_only_if_asked_for(workbook):
    assert set(CURVE_IDS) & {row["Curve ID"] for row in workbook("model=Fable-70B")["Points"]} == {MINE, CURVE_IDS[2]}


def test_stored_prices_open_whole(workbook):
    rows = [row for row in workbook("model=Fable-70B")["Prices"] if row["Price"]]
    assert set(columns(rows, "Curve ID", "Price", "Per", "Years", "Electricity (per kWh)")) == {
        (ACME, 36, "system-hour", None, None),
        (NOWHERE, 2.5, "accelerator-hour", None, None),
        (PRETEND, 438_000, "purchase", 5, 0.25),
        (FIGMENT, 10, "system-hour", None, None),
        (MINE, 20, "system-hour", None, None),
    }
    assert set(columns(rows, "Currency", "Utilisation")) == {("EUR", 0.8)}


def test_stored_applications_open_whole(workbook):
    *rows, total = workbook("model=Fable-70B")["Plan"]
    assert columns(rows, "Application", "Model", "TTFT limit (ms)", "Percentile", "Speed floor (tokens/s)") == [
        ("Chat", "Fable-70B", 400, 95, 20),
        (AGENTS, "Figment-Agent", 1500, 90, 25),
        ("Voice", "Fable-70B", 50, 99, None),
    ]
    assert columns(rows, "Users", "Tokens per s", "Requests per user", "Headroom (%)", "Spares") == [
        (1000, None, 1, 0, 0),
        (100, 9000, 2, 25, 1),
        (10, None, 1, 0, 0),
    ]
    assert_holds(total, {"Systems": 19, "Cost an hour (EUR)": 220})
