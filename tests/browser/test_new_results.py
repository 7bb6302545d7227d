import threading

import pytest
from playwright.sync_api import expect

from dashboard.readers.refresh import fetch
from dashboard.readers.repository import configured_repository
from dashboard.web.checking import Checker
from dashboard.web.site import Site
from tests.browser.driver import PHONE, accessibility_faults, overflows_sideways, settled
from tests.repository import FIRST, SECOND

# The point at 50 waits 405 ms for its first token, and the one at 30 carries 5,907 tokens/s.
VIEW = f"/?max_ttft=410&hide={SECOND}"


@pytest.fixture
def site(serve, saved, repo):
    repo.change_first_token(FIRST, 50, 450)
    return serve(Site(None, checker=Checker(configured_repository())))


@pytest.fixture
def release(monkeypatch):
    """A check waits half way until this is set."""
    event = threading.Event()

    def held(repository, progress):
        progress(0.5, "Half way")
        event.wait(60)
        return fetch(repository, progress)

    monkeypatch.setattr("dashboard.web.checking.fetch", held)
    return event


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def explore(page):
    page.get_by_role("navigation").get_by_role("link", name="Explore").click()
    expect(page.locator("#page [data-slot=shortlist]")).to_be_visible()
    settled(page)
    return page.locator("#page main").inner_text()


def test_one_click_finds_a_changed_figure_and_one_goes_back(open_page, site, saved, release):
    page = open_page(VIEW, site)
    expect(page.locator("#page [data-slot=shortlist]")).to_contain_text("9,133")
    press(page, "Check for new results")
    expect(page.get_by_text("Half way")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.50")
    release.set()
    expect(page.get_by_role("heading", level=1)).to_have_text("1 curve is changed.")
    assert page.locator("#page tbody tr > *").all_inner_texts() == [
        *("First token, P95 (ms)", "50", "405.3", "450.0", "+11.0%")
    ]
    assert accessibility_faults(page) == []
    page.set_viewport_size(PHONE)
    expect(page.get_by_role("cell", name="450.0")).to_be_in_viewport(ratio=0.9)
    assert not overflows_sideways(page)

    text = explore(page)
    expect(page.locator("#page [data-slot=shortlist]")).to_contain_text("5,907")
    assert ("Your saved results" in text, "transcribed" in text) == (True, False)
    page.get_by_role("link", name="What changed").first.click()
    press(page, "Go back to the bundled figures")
    expect(page.get_by_role("heading", level=1)).to_have_text("The bundled figures are in use.")
    assert ("transcribed" in explore(page), saved.exists()) == (True, False)
    expect(page.locator("#page [data-slot=shortlist]")).to_contain_text("9,133")


def test_a_second_tab_shares_the_check_and_a_tab_that_left_is_not_called_back(open_page, site, release):
    first, second = open_page(VIEW, site), open_page("/catalogue", site)
    for page in (first, second):
        press(page, "Check for new results")
        expect(page.get_by_text("Half way")).to_be_visible()
    assert "A check is running" in explore(first)
    release.set()
    expect(second.get_by_role("heading", level=1)).to_have_text("1 curve is changed.")
    assert "/catalogue" not in first.url
    first.get_by_role("link", name="A check is running").first.click()
    expect(first.get_by_role("heading", level=1)).to_have_text("1 curve is changed.")
