"""Back undoes a click. Only typing replaces the history entry."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import after, copy_with, open_menu, settled

R1 = "/?model=deepseek-r1&max_ttft=400&min_interactivity=20"
CLICKS = {
    "a next step": lambda page: page.get_by_role("link", name="Allow 444 ms").click(),
    "a preset": lambda page: page.get_by_role("link", name="Power users").click(),
    "the logo": lambda page: page.get_by_role("link", name="Endpoints Dashboard").click(),
    "a filter": lambda page: page.get_by_role("checkbox", name="Verified (1)", exact=True).click(),
    "a choice": lambda page: page.get_by_role("combobox", name="percentile").select_option("90"),
}


def shown(page):
    fields = page.locator("main :is(input, select)").evaluate_all("all => all.map(one => [one.value, one.checked])")
    return page.url, page.locator("h1").inner_text(), fields


def test_back_undoes_each_kind_of_click_and_forward_repeats_it(open_page):
    page = open_page(R1)
    before = shown(page)
    for kind, click in CLICKS.items():
        after(page, lambda click=click: click(page))
        clicked = shown(page)
        assert clicked[1] != before[1], kind
        for move, expected in ((page.go_back, before), (page.go_forward, clicked), (page.go_back, before)):
            after(page, move)
            assert shown(page) == expected, kind


def test_typing_adds_no_entry(open_page):
    page = open_page(R1)
    entries = page.evaluate("history.length")
    after(page, lambda: page.get_by_role("textbox", name="First token within").press_sequentially("12", delay=200))
    assert "max_ttft=400&" not in page.url and page.evaluate("history.length") == entries


def test_a_double_click_takes_one_step(open_page):
    page = open_page(R1)
    step = page.get_by_role("link", name="Allow 444 ms").bounding_box()
    page.mouse.move(step["x"] + 20, step["y"] + 10)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("h1")).to_contain_text("131,440")
        settled(page)
    assert "max_ttft=444&" in page.url


@pytest.mark.parametrize("path", ["/?model=kimi-k3", "/compare?model=kimi-k3"])
def test_back_from_a_curve_returns_to_the_same_place_in_the_table(open_page, path):
    page = open_page(path)
    if "compare" in path:
        page.locator("summary", has_text="Every measured point").click()
    name = page.locator("[data-slot=points] .curve-name").last
    name.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    after(page, name.click)
    assert (place > 900, page.evaluate("scrollY"), "/curve/" in page.url) == (True, 0, True)
    after(page, page.go_back)
    assert page.evaluate("scrollY") == pytest.approx(place, abs=2)


def test_a_copied_link_has_no_fragment(open_page):
    page = open_page(R1, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Source", exact=True).click()
    assert page.url.endswith("#sources") and copy_with(page, "Copy link").endswith(R1)
    page.get_by_role("textbox", name="First token within").fill("444")
    assert copy_with(page, "Copy link").endswith(R1.replace("400", "444"))


def test_a_menu_closes_when_the_focus_leaves_it(open_page):
    page = open_page(R1)
    open_menu(page, "More filters").get_by_role("checkbox").last.focus()
    page.keyboard.press("Tab")
    expect(page.locator(".menu[open]")).to_have_count(0)
