"""The names that the help and the error give for `chart` are those that the command and each route take."""

import re

import pytest

EXPLORE = ["frontier", "throughput", "ttft", "interactivity", "winners"]
OF_PAGE = {"compare": ["floors", "loads", "compared"], "history": ["history", "history-accelerator"]}
NAMES = [*EXPLORE, *OF_PAGE["compare"], *OF_PAGE["history"]]


def names_after(words, text):
    return re.split(", | or ", re.search(rf"{words} ([a-z, -]+)", " ".join(text.split()).replace("- ", "-"))[1])


def drawn(client, route, name):
    response = client.get(f"{route}/chart.svg?model=kimi-k3&chart={name}")
    assert response.status_code == 200
    return re.search(r" - ([a-z-]+)\.svg", response.headers["Content-Disposition"])[1]


def test_the_help_and_the_errors_list_every_name(published_client, run, tmp_path):
    refused = published_client.get("/export/chart.svg?chart=pie")
    assert refused.status_code == 400
    assert names_after("must be", refused.text) == NAMES
    assert names_after("must be", run("export", "-o", tmp_path / "a.svg", "--chart", "pie").stderr) == NAMES
    assert names_after("--chart takes", run("export", "--help").stdout) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_command_and_the_plain_route_take_every_name(published_client, run, tmp_path, name):
    assert drawn(published_client, "/export", name) == name
    assert run("export", "--model", "kimi-k3", "-o", tmp_path / "a.svg", "--chart", name).exit_code == 0


@pytest.mark.parametrize(("page", "names"), OF_PAGE.items())
def test_a_pages_route_takes_its_own_names_and_otherwise_draws_its_first(published_client, page, names):
    asked = [*names, names[1].upper(), "ttft"]
    assert [drawn(published_client, f"/export/{page}", name) for name in asked] == [*names, names[1], names[0]]
