"""The check for new results: who may start it, and what the page then says."""

import importlib
import shutil
import sys
import threading
import time

import dash
import pytest
from dash import stringify_id

from dashboard.readers import refresh
from dashboard.readers.repository import configured_repository
from dashboard.web.app import create_app
from dashboard.web.checking import Checker, UnderWay
from dashboard.web.site import EXTENSION, Site
from tests.repository import FIRST, SECOND, THIRD
from tests.web.tab import CALLBACKS, Tab, components_in

OWN_PAGE = {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}
BUTTON = "Check for new results"


@pytest.fixture
def client(saved):
    return create_app(Site(None, checker=Checker(configured_repository()))).test_client()


def checker_of(client):
    return client.application.extensions[EXTENSION].checker


def press(client, does="check", headers=OWN_PAGE, clicks=1):
    """The status of the request that the button makes."""
    output = next(one["output"] for one in client.get("/_dash-dependencies").json if '"catalogue"' in one["output"])
    button = {"catalogue": does, "at": "page"}
    body = {
        "output": output,
        "outputs": {"id": button, "property": "disabled"},
        "inputs": [{"id": button, "property": "n_clicks", "value": clicks}],
        "state": [{"id": "view", "property": "data", "value": {"path": "/", "search": ""}}],
        "changedPropIds": [f"{stringify_id(button)}.n_clicks"],
    }
    return client.post(CALLBACKS, json=body, headers=headers).status_code


def ended(client):
    """The page's text once the check is over."""
    for _ in range(3000):
        if not isinstance(checker_of(client).state, UnderWay):
            return " ".join(Tab(client, "/catalogue").text().split())
        time.sleep(0.02)
    raise AssertionError("the check did not end")


def check(client):
    assert press(client) == 200
    return ended(client)


def test_a_check_lists_what_is_new_changed_and_gone_and_a_later_one_what_happened_since(client, repo):
    repo.change_first_token(FIRST, 50, 450)
    shutil.rmtree(repo.path / "Acme" / SECOND)
    repo.publish(THIRD, seed=2)
    first = check(client)
    assert "1 curve is new, 1 changed and 1 gone." in first
    assert "Bundled Source Change First token, P95 (ms) 50 405.3 450.0 +11.0%" in first
    assert "not from MLCommons" in first
    assert "Nothing is new, changed or gone." in check(client)
    repo.change_first_token(FIRST, 50, 360)
    later = check(client)
    assert "Last check Source Change First token, P95 (ms) 50 450.0 360.0 −20.0%" in later
    assert "Bundled Source Change First token, P95 (ms) 50 405.3 360.0 −11.2%" in later


def test_the_transcription_notice_goes_with_a_check_and_returns_with_the_bundled_figures(client, saved):
    assert "transcribed" in client.get("/").text
    check(client)
    restarted = create_app(Site(None)).test_client()
    for page in (client.get("/").text, restarted.get("/").text):
        assert ("transcribed" in page, "Your saved results, fetched today from mirror" in page) == (False, True)
    assert press(client, "go-back") == 200
    assert ("transcribed" in client.get("/").text, "transcribed" in restarted.get("/").text) == (True, True)


def test_many_differences_are_folded_away(client, repo):
    shutil.rmtree(repo.path / "Acme" / FIRST)
    repo.publish(FIRST, seed=3)
    check(client)
    shown, _, folded = client.get("/catalogue").text.partition("Changed, largest first")[2].partition("<details>")
    assert (shown.count('scope="row"'), folded.count('scope="row"') > 5) == (5, True)


def test_clicks_during_a_check_share_it(client, saved, monkeypatch):
    release, calls = threading.Event(), []

    def slow(repository, progress):
        calls.append(repository)
        release.wait(60)
        return refresh.fetch(repository, progress)

    check(client)
    monkeypatch.setattr("dashboard.web.checking.fetch", slow)
    assert [press(client), press(client), press(client, "go-back")] == [200] * 3
    assert "Checking for new results" in Tab(client, "/catalogue").text()
    assert ("A check is running" in client.get("/").text, saved.exists()) == (True, True)
    release.set()
    assert ("Nothing is new" in ended(client), len(calls)) == (True, 1)


@pytest.mark.parametrize(
    ("git", "cause"),
    [(None, "is it installed?"), ("echo 'fatal: Could not resolve host: git.example' >&2; exit 128", "resolve host")],
)
def test_offline_or_without_git_it_says_why_and_changes_nothing(client, saved, tmp_path, monkeypatch, git, cause):
    if git:
        (tmp_path / "git").write_text(f"#!/bin/sh\n{git}\n")
        (tmp_path / "git").chmod(0o755)
    with monkeypatch.context() as changed:
        changed.setenv("PATH", str(tmp_path))
        said = check(client)
    assert (cause in said, "nothing was changed" in said, saved.parent.exists()) == (True, True, False)
    assert "The last check failed" in client.get("/").text
    assert "2 curves are the same" in check(client)


def test_a_crash_ends_the_check(client, monkeypatch):
    monkeypatch.setattr("dashboard.web.checking.fetch", lambda repository, progress: 1 / 0)
    assert "an unexpected error" in check(client)


def test_a_submission_that_cannot_be_read_is_named_and_stays_marked_as_transcribed(client, repo):
    for summary in repo.summaries(SECOND):
        summary.write_text("{")
    repo.commit()
    assert "problems in the source" in check(client)
    assert f"{SECOND}: could not be read, and is kept as it was" in ended(client)
    assert "model-transcribed" in client.get(f"/curve/{SECOND}").text


def test_a_copy_that_goes_bad_gives_way_to_the_bundled_figures_with_a_notice(client, saved):
    check(client)
    saved.write_text("not Parquet")
    page = client.get("/").text
    assert ("Your saved results cannot be read" in page, "2020-01-02" in page) == (True, True)
    press(client, "go-back")
    assert "cannot be read" not in client.get("/").text


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:8000"},
        OWN_PAGE | {"Sec-Fetch-Site": "cross-site"},
        OWN_PAGE | {"X-Forwarded-For": "192.0.2.1"},
        {"Host": "other.example", "Origin": "http://other.example", "Sec-Fetch-Site": "same-origin"},
        {"Host": "localhost.other.example", "Origin": "http://localhost.other.example"},
    ],
)
def test_only_its_own_page_can_check_or_go_back(client, saved, run, headers):
    run("refresh")
    assert [press(client, does, headers) for does in ("check", "go-back")] == [403, 403]
    assert (checker_of(client).state, saved.exists()) == (None, True)


@pytest.mark.parametrize("host", ["127.0.0.1:8050", "[::1]:8050", "localhost:8050"])
def test_every_name_of_loopback_will_do(client, host):
    assert press(client, "go-back", {"Host": host, "Origin": f"http://{host}"}) == 200


def test_no_page_or_link_fetches_anything_and_no_page_repeats_a_button(client, saved):
    for page in dash.page_registry.values():
        path = f"/curve/{FIRST}" if page["path_template"] else page["path"]
        client.get(f"{path}?check=true&catalogue=check", headers=OWN_PAGE)
        ids = [str(one["props"].get("id")) for one in components_in(Tab(client, path).pause().root)]
        buttons = [id for id in ids if "'catalogue'" in id]
        assert len(buttons) == len(set(buttons)), path
    assert press(client, clicks=None) == 204
    assert (checker_of(client).state, saved.parent.exists()) == (None, False)
    assert BUTTON in client.get("/").text
    assert BUTTON not in client.get("/", headers={"Host": "other.example"}).text


@pytest.mark.parametrize(
    ("flags", "offered"),
    [
        ([], True),
        (["--host", "localhost"], True),
        (["--host", "0.0.0.0"], False),
        (["--demo"], False),
        (["--catalog", "bundled.csv"], False),
        (["mirror/Acme", "--no-published"], False),
    ],
)
def test_serve_offers_it_only_on_loopback_and_for_the_users_own_catalogue(
    saved, run, tmp_path, monkeypatch, flags, offered
):
    apps = []

    def keep(site):
        apps.append(create_app(site))
        sys.exit()  # before it listens

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("dashboard.cli.serve.create_app", keep)
    run("serve", *flags)
    client = apps[0].test_client()
    assert [BUTTON in client.get(path).text for path in ("/", "/catalogue")] == [offered] * 2
    assert press(client, "go-back") == (200 if offered else 403)


def test_a_hosted_server_refuses_it_and_ignores_the_saved_results(saved, run, monkeypatch):
    run("refresh")
    monkeypatch.delitem(sys.modules, "dashboard.wsgi", raising=False)
    client = importlib.import_module("dashboard.wsgi").server.test_client()
    assert (press(client), BUTTON in client.get("/").text) == (403, False)
    assert FIRST not in client.get("/api/v1/points").text
