"""The page shows the latest thing asked of it, however the server's answers are timed."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE, after, fault_at, plotted, settled

CALLBACKS = "**/_dash-update-component*"
R1 = "/?model=deepseek-r1&max_ttft=400&min_interactivity=20"
_CHARTS_FILL_THEIR_PLACES = """() => [...document.querySelectorAll("#page .chart")].every((chart) => {
    const svg = chart.querySelector(".main-svg");
    return svg.clientWidth === chart.clientWidth && svg.clientHeight === chart.clientHeight;
})"""


def limit(page):
    return page.get_by_role("textbox", name="First token within")


def hover_of_the_reading(page):
    [curve] = plotted(page).values()
    return next(text for text in curve["hovertext"] if text.endswith("The reading"))


@contextmanager
def first_answer_held(page, url=CALLBACKS):
    held = []
    page.route(url, lambda route: route.continue_() if held else held.append(route))
    yield
    with page.expect_request_finished(lambda request: request is held[0].request):
        held[0].continue_()
    settled(page)


def test_a_slow_answer_does_not_replace_a_newer_one(open_page):
    page = open_page(R1)
    with first_answer_held(page):
        limit(page).fill("1")
        after(page, lambda: limit(page).fill("444"))
    expect(page.locator("h1")).to_contain_text("131,440")
    assert "max_ttft=444" in page.url
    assert "131,440" in hover_of_the_reading(page)


def test_an_edit_adds_to_a_link_or_an_edit_that_is_still_on_its_way(open_page):
    page = open_page(R1)
    with first_answer_held(page):
        page.get_by_role("link", name="Power users").click()
        after(page, lambda: limit(page).fill("0.9s"))
    assert "max_ttft=900&min_interactivity=80" in page.url
    expect(limit(page)).to_have_value("0.9s")
    expect(page.get_by_role("textbox", name="Speed at least")).to_have_value("80")

    with first_answer_held(page):
        page.get_by_role("combobox", name="Model").select_option("kimi-k3")
        after(page, lambda: limit(page).fill("800"))
    assert "model=kimi-k3&max_ttft=800" in page.url
    expect(page.get_by_role("checkbox", name="Verified (4)", exact=True)).to_be_checked()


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
    with first_answer_held(page):
        page.get_by_role("link", name="Guide", exact=True).click()
        after(page, page.go_back)
    after(page, lambda: limit(page).fill("444"))
    expect(page.locator("h1")).to_contain_text("131,440")


def test_charts_follow_the_window(open_page):
    page = open_page(R1)
    widths = []
    for viewport in (PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        page.wait_for_function(_CHARTS_FILL_THEIR_PLACES)
        widths.append(page.locator(".main-chart .main-svg").first.bounding_box()["width"])
    assert widths[0] < PHONE["width"] < widths[1]
