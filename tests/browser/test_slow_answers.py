"""The page shows the latest thing asked of it, however the server's answers are timed."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, after, fault_at, plotted, settled

CALLBACKS = "**/_dash-update-component*"
R1 = "/?model=deepseek-r1&max_ttft=400&min_interactivity=20"


def limit(page):
    return page.get_by_role("textbox", name="First token within")


def hover_of_the_reading(page):
    [curve] = plotted(page).values()
    return next(text for text in curve["hovertext"] if text.endswith("The reading"))


@contextmanager
def answer_held(page, action):
    """The server answers the action's request only after all that the block does."""
    held = []
    page.route(CALLBACKS, lambda route: route.continue_() if held else held.append(route))
    action()
    while not held:
        page.wait_for_timeout(20)
    yield
    with page.expect_request_finished(lambda request: request is held[0].request):
        held[0].continue_()
    settled(page)
    page.unroute(CALLBACKS)


def opacity(page, part):
    return float(page.locator(part).evaluate("element => getComputedStyle(element).opacity"))


def test_a_slow_answer_does_not_replace_a_newer_one(open_page):
    page = open_page(R1)
    with answer_held(page, lambda: limit(page).fill("1")):
        after(page, lambda: limit(page).fill("444"))
    expect(page.locator("h1")).to_contain_text("131,440")
    assert "max_ttft=444" in page.url
    assert "131,440" in hover_of_the_reading(page)


def test_an_edit_adds_to_a_link_or_an_edit_that_is_still_on_its_way(open_page):
    page = open_page(R1)
    with answer_held(page, page.get_by_role("link", name="Power users").click):
        after(page, lambda: limit(page).fill("0.9s"))
    assert "max_ttft=900&min_interactivity=80" in page.url
    expect(limit(page)).to_have_value("0.9s")
    expect(page.get_by_role("textbox", name="Speed at least")).to_have_value("80")

    with answer_held(page, lambda: page.get_by_role("combobox", name="Model").select_option("kimi-k3")):
        after(page, lambda: limit(page).fill("800"))
    assert "model=kimi-k3&max_ttft=800" in page.url
    expect(page.get_by_role("checkbox", name="Verified (4)", exact=True)).to_be_checked()


def test_an_edit_comes_along_to_the_next_page(open_page):
    page = open_page(R1)
    with answer_held(page, lambda: page.get_by_role("textbox", name="Speed at least").fill("35")):
        after(page, page.get_by_role("link", name="Compare", exact=True).click)
    assert "/compare?model=deepseek-r1&max_ttft=400&min_interactivity=35" in page.url
    expect(page.get_by_role("textbox", name="Speed at least")).to_have_value("35")


def test_a_price_comes_along_to_the_next_page(open_page):
    page = open_page("/plan?model=deepseek-r1&rank_by=dollar&users=9")
    after(page, page.get_by_role("button", name="Add a quote").click)
    with answer_held(page, lambda: page.get_by_role("textbox", name="Price, quote 1").fill("100")):
        page.get_by_role("link", name="Explore", exact=True).click()
    expect(page.locator("h1")).to_contain_text("tokens per dollar")


@pytest.mark.parametrize("fault", ["hangs", "is down"])
def test_an_old_answer_is_dimmed_and_retry_brings_the_new_one(open_page, fault):
    page, held = open_page(R1, expected_errors=("ERR_FAILED", "Callback failed", "Object")), []
    page.route(CALLBACKS, lambda route: held.append(route) if fault == "hangs" else route.abort())
    limit(page).fill("444")
    retry = page.get_by_role("button", name="Retry")
    expect(retry).to_be_visible()
    assert [opacity(page, part) < 0.5 for part in (".headline", ".shortlist", ".main-chart", ".presets")] == [
        1,
        1,
        1,
        0,
    ]
    message = page.locator("#alerts").bounding_box()
    assert message["y"] + message["height"] <= page.locator(".masthead").bounding_box()["y"]
    page.route(CALLBACKS, lambda route: route.continue_())
    retry.click()
    expect(page.locator("h1")).to_contain_text("131,440")
    settled(page)
    assert (opacity(page, ".headline"), retry.is_visible(), "max_ttft=444" in page.url) == (1, False, True)
    for route in held:
        route.abort()


def test_without_plotly_the_figures_still_follow(browser, published_site):
    with browser.new_context(viewport=DESKTOP) as context:
        page = context.new_page()
        page.route("**/plotly*.js", lambda route: route.abort())
        page.goto(published_site + R1)
        expect(page.locator("#page .main-chart .stand-in")).to_be_visible()
        limit(page).fill("444")
        expect(page.locator("h1")).to_contain_text("131,440")
        # The first response's picture rings the old reading.
        expect(page.locator(".main-chart .stand-in")).to_have_count(0)


def test_refused_text_keeps_its_message_until_it_is_replaced(open_page):
    page = open_page(R1)
    after(page, lambda: limit(page).fill("soon"))
    after(page, page.get_by_role("checkbox", name="RDI").uncheck)
    expect(fault_at(page, "First token within")).to_contain_text("soon")
    after(page, page.get_by_role("link", name="Chatbot").click)
    expect(limit(page)).to_have_value("400")
    expect(fault_at(page, "First token within")).to_be_empty()


def test_back_before_the_next_page_has_arrived_returns_to_a_working_page(open_page):
    page = open_page(R1)
    with answer_held(page, page.get_by_role("link", name="Guide", exact=True).click):
        after(page, page.go_back)
    after(page, lambda: limit(page).fill("444"))
    expect(page.locator("h1")).to_contain_text("131,440")
