import json

import pytest

import dashboard
from tests.readers.files import save

HEADER = "system,model,concurrency,system_tps,interactivity,ttft_p95_ms,isl,osl"


@pytest.fixture
def files(tmp_path):
    rows = {"a.csv": "Unicorn,Fable-70B,8,800", "b.csv": "Dragon,fable 70b,8,900"}
    return [save(tmp_path / name, f"{HEADER}\n{row},120,200,1024,256") for name, row in rows.items()]


@pytest.mark.parametrize("model", ["Fable-70B", "fable 70b"])
def test_two_spellings_are_ranked_together_under_either(run, files, model):
    result = run("capacity", *files, "--no-published", "--strict", "--model", model, "--format", "csv")
    assert result.exit_code == 0 and "fable 70b: is taken to be Fable-70B" in result.stderr
    _, first, second = result.stdout.splitlines()
    assert "Dragon" in first and "Unicorn" in second


def test_a_curve_keeps_the_id_that_it_has_alone(run, files):
    def ids(*paths):
        points = json.loads(run("points", *paths, "--no-published", "--format", "json").stdout)["points"]
        return {point["system"]: point["curve_id"] for point in points}

    assert ids(*files) == ids(files[0]) | ids(files[1])


def test_python_joins_them_too(files):
    with pytest.warns(UserWarning, match="taken to be"):
        assert set(dashboard.load(*files)["model"]) == {"Fable-70B"}
