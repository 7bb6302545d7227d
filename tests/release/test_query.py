"""The parameters that choose and rank curves mean the same in every spelling."""

import pytest

import dashboard
from tests.release.curves import ACME, AGENTIC, CATALOG, FIGMENT, NOWHERE, OLDER, PRETEND, UNDATED, UNREAL
from tests.release.plans import PRICES
from tests.release.surfaces import assert_holds, csv_rows, flags, frame_rows

# Each query, and the concurrency at which it reads each curve that meets it, best first.
RANKINGS = [
    ({}, {ACME: 256, NOWHERE: 128, PRETEND: 100}),
    ({"model": "Figment-Agent"}, {FIGMENT: 50}),
    ({"round": "0.7"}, {OLDER: 10}),
    ({"round": "unstated"}, {UNDATED: 5}),
    ({"workload": "agentic"}, {AGENTIC: 20}),
    ({"workload": "single-turn", "round": "1.0"}, {ACME: 256, NOWHERE: 128, PRETEND: 100}),
    ({"max_ttft": "400"}, {NOWHERE: 128, ACME: 64, PRETEND: 100}),
    ({"max_ttft": "200ms"}, {ACME: 8, PRETEND: 4}),
    ({"max_ttft": "0.2s"}, {ACME: 8, PRETEND: 4}),
    ({"max_ttft": "0,2s"}, {ACME: 8, PRETEND: 4}),
    ({"max_ttft": "1,500", "model": "Figment-Agent"}, {FIGMENT: 10}),
    ({"max_ttft": "400", "ttft_percentile": "50"}, {ACME: 256, NOWHERE: 128, PRETEND: 100}),
    ({"max_ttft": "400", "ttft_percentile": "90"}, {NOWHERE: 128, ACME: 96, PRETEND: 100}),
    ({"max_ttft": "400", "ttft_percentile": "95"}, {NOWHERE: 128, ACME: 64, PRETEND: 100}),
    ({"max_ttft": "400", "ttft_percentile": "99"}, {PRETEND: 100, NOWHERE: 16, ACME: 8}),
    ({"min_interactivity": "62.5"}, {ACME: 64, NOWHERE: 16, PRETEND: 4}),
    ({"max_ttft": "400", "rank_by": "system"}, {NOWHERE: 128, ACME: 64, PRETEND: 100}),
    ({"max_ttft": "400", "rank_by": "accelerator"}, {PRETEND: 100, ACME: 64, NOWHERE: 128}),
    ({"max_ttft": "400", "rank_by": "kw"}, {ACME: 64, PRETEND: 100, NOWHERE: 128}),
    ({"status": "verified"}, {ACME: 256, PRETEND: 100}),
    ({"status": "provisional,unverified"}, {NOWHERE: 128, UNREAL: 32}),
    ({"status": "all"}, {ACME: 256, NOWHERE: 128, PRETEND: 100, UNREAL: 32}),
    ({"status": "none"}, {}),
    ({"availability": "Available"}, {ACME: 256}),
    ({"availability": "Preview,RDI"}, {NOWHERE: 128, PRETEND: 100}),
    ({"division": "SERVICED,rdi"}, {NOWHERE: 128, PRETEND: 100}),
    ({"submitter": "Nowhere Labs Ltd"}, {NOWHERE: 128}),
    ({"accelerator": "phoenix p3"}, {PRETEND: 100}),
    ({"accelerators": "4,16"}, {NOWHERE: 128, PRETEND: 100}),
    ({"precision": "fp8,unstated"}, {ACME: 256, PRETEND: 100}),
    ({"framework": "MirageLLM"}, {NOWHERE: 128}),
    ({"hide": f"{ACME},{PRETEND}"}, {NOWHERE: 128}),
]
each_ranking = pytest.mark.parametrize(("query", "expected"), RANKINGS, ids=[str(query) for query, _ in RANKINGS])


@pytest.fixture(params=["flag", "link", "python"])
def readings(request, data, client, monkeypatch):
    def ask(**query):
        if request.param == "flag":
            return data("capacity", "--catalog", CATALOG, *flags(query))["readings"]
        if request.param == "link":
            return client.get("/api/v1/capacity", query_string=query).json["readings"]
        monkeypatch.setenv("ENDPOINTS_CATALOG", str(CATALOG))
        return frame_rows(dashboard.capacity(dashboard.load(), **query))

    return ask


@each_ranking
def test_a_query_gives_its_ranking(readings, query, expected):
    found = [(row["curve_id"], row["concurrency"]) for row in readings(**query) if row["meets"]]
    assert found == list(expected.items())


@each_ranking
def test_an_export_has_the_same_ranking(export, query, expected):
    rows = csv_rows(export("report.csv", **query))
    found = [(row["Curve ID"], row["Concurrency"]) for row in rows if row["Meets limits"] == "yes"]
    assert found == list(expected.items())


@pytest.mark.parametrize(
    ("rank_by", "unit", "values"),
    [("accelerator", "tokens/s per accelerator", [975, 500, 375]), ("kw", "tokens/s per kW", [400, 325, 187.5])],
)
def test_the_value_is_the_ranked_metric(readings, rank_by, unit, values):
    assert_holds(readings(max_ttft="400", rank_by=rank_by), [{"value": one, "value_unit": unit} for one in values])


def test_the_estimate_is_given_only_if_asked_for(readings):
    assert readings(max_ttft="410")[1]["estimate"] is None
    assert readings(max_ttft="410", estimate="true")[1]["estimate"] == pytest.approx(4400)


def test_the_fastest_speed_is_given_only_if_asked_for(readings):
    assert "125" not in readings()[0]["notes"]
    assert "125" in readings(fastest="true")[0]["notes"]


def test_a_switch_can_be_spelled_false(client):
    answer = client.get("/api/v1/capacity?max_ttft=410&estimate=false&fastest=false").json
    assert answer["readings"][1]["estimate"] is None
    assert "125" not in answer["readings"][1]["notes"]


@pytest.mark.parametrize("spelling", ["deepseek-r1", "DeepSeek-R1", "deepseek-ai/DeepSeek-R1"])
def test_a_model_goes_by_its_id_its_name_or_its_hugging_face_id(data, small_catalog, spelling):
    catalog = small_catalog(("Fable-70B", "Acme", 900), ("Fable-70B", "Unreal", 800), ("deepseek-r1", "Pretend", 700))
    answer = data("capacity", "--catalog", catalog, "--model", spelling)
    assert_holds(answer, {"query": {"model": "deepseek-r1"}, "readings": [{"curve_id": "local-pretend"}]})


def test_prices_rank_per_dollar_from_a_file_or_a_link(data, client, monkeypatch):
    shared = f"EUR,80%,{ACME}:36/system-hour,{NOWHERE}:2.5/accelerator-hour,{PRETEND}:438000/purchase/5y/0.25kWh"
    query = {"max_ttft": "400", "rank_by": "dollar"}
    # Tokens in an hour at 80% use, over that hour's cost.
    expected = [
        {"curve_id": PRETEND, "value": 864_000, "currency": "EUR"},
        {"curve_id": NOWHERE, "value": 432_000, "currency": "EUR"},
        {"curve_id": ACME, "value": 320_000, "currency": "EUR"},
    ]
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(CATALOG))
    table = dashboard.load()
    for found in (
        data("capacity", *flags(query), "--prices", PRICES)["readings"],
        client.get("/api/v1/capacity", query_string=query | {"shared_prices": shared}).json["readings"],
        frame_rows(dashboard.capacity(table, **query, prices=str(PRICES))),
        frame_rows(dashboard.capacity(table, **query, shared_prices=shared)),
    ):
        assert_holds(found, expected)


# Each parameter's default, then a value as a link spells it, and as the answer's `query` gives it back.
PARAMETERS = {
    "model": ("Fable-70B", "Figment-Agent", "Figment-Agent"),
    "round": ("1.0", "0.7", "0.7"),
    "workload": ("single-turn", "agentic", "agentic"),
    "max_ttft": (None, "1.5s", 1500),
    "ttft_percentile": (95, "99", 99),
    "min_interactivity": (None, "20", 20),
    "rank_by": ("system", "kw", "kw"),
    "status": (["verified", "provisional"], "unverified", ["unverified"]),
    "availability": (["Available", "Preview", "RDI"], "RDI", ["RDI"]),
    "division": ([], "serviced", ["serviced"]),
    "submitter": ([], "acme compute", ["acme compute"]),
    "accelerator": ([], "unicorn u1", ["unicorn u1"]),
    "accelerators": ([], "8", ["8"]),
    "precision": ([], "fp8", ["fp8"]),
    "framework": ([], "dreamserve", ["dreamserve"]),
    "hide": ([], ACME, [ACME]),
    "highlight": ([], ACME, [ACME]),
    "compare": ([], f"{PRETEND},{ACME}", [PRETEND, ACME]),
    "page": (1, "2", 2),
    "x_scale": ("linear", "log", "log"),
    "y_scale": ("linear", "log", "log"),
    "ttft_scale": ("log", "linear", "linear"),
    "offline": (False, "true", True),
    "estimate": (False, "true", True),
    "fastest": (False, "true", True),
    "users": (None, "1,500", 1500),
    "tokens_per_s": (None, "9000", 9000),
    "requests_per_user": (1, "0,4", 0.4),
    "headroom": (0, "1.5", 1.5),
    "spares": (0, "2", 2),
    "shared_prices": (None, f"EUR,{ACME}:36/system-hour", f"EUR,{ACME}:36/system-hour"),
    "purchase_by": (None, "2027-06-30", "2027-06-30"),
    "margin": (10, "7", 7),
    "title": (None, "A title", "A title"),
    "prepared_by": (None, "An office", "An office"),
    "paper": ("a4", "letter", "letter"),
    "size": ("page", "slide", "slide"),
    "chart": (None, "ttft", "ttft"),
    "include_other": (False, "true", True),
    "contents": ("all", "request", "request"),
}


def test_the_answer_states_every_default(client, data):
    defaults = {name: default for name, (default, _, _) in PARAMETERS.items()}
    assert_holds(client.get("/api/v1/capacity").json["query"], defaults)
    assert_holds(data("capacity", "--catalog", CATALOG)["query"], defaults)


@pytest.mark.parametrize("name", PARAMETERS)
def test_the_answer_states_each_parameter_as_it_was_understood(client, name):
    _, spelled, understood = PARAMETERS[name]
    assert_holds(client.get("/api/v1/capacity", query_string={name: spelled}).json["query"], {name: understood})
