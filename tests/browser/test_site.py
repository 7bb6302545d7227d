"""What holds across all pages."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    after,
    copy_with,
    open_menu,
    overflows_sideways,
    settled,
)

KIMI = "1.0.1.kimi-k3.agentic_combined.2"
_CHARTS_FILL_THEIR_PLACES = """() => [...document.querySelectorAll("#page .chart")].every((chart) => {
    const svg = chart.querySelector(".main-svg");
    // Plan gives no room to a chart that has nothing to show.
    if (chart.matches(".plan-figure > [data-slot]:empty + .chart")) return true;
    return svg.clientWidth === chart.clientWidth && svg.clientHeight === chart.clientHeight;
})"""


def test_every_page_is_reached_and_left_without_losing_the_view(open_page):
    page = open_page("/?model=kimi-k3")
    after(page, page.get_by_role("link", name="Power users").click)
    page.evaluate("window.sameDocument = true")
    seen = [page.locator("main").inner_text()]
    for title in ("Systems", "Compare", "Plan", "Bids", "Your curve", "Guide"):
        after(page, page.get_by_role("navigation", name="Pages").get_by_role("link", name=title).click)
        assert page.title().startswith(title) and "model=kimi-k3&min_interactivity=80" in page.url
        assert page.locator("h1").count() == 1
        seen.append(page.locator("main").inner_text())
    for text in reversed(seen[:-1]):
        after(page, page.go_back)
        assert page.locator("main").inner_text() == text
    assert page.evaluate("window.sameDocument")


@pytest.mark.parametrize(
    "path",
    [
        f"/?model=kimi-k3&min_interactivity=30&hide={KIMI}&page=x",
        "/plan?model=qwen3_6-35b-a3b&min_interactivity=30&users=2000",
        "/compare?model=kimi-k3&min_interactivity=30",
        f"/curve/{KIMI}?min_interactivity=30",
        "/systems?status=all&min_interactivity=20&rank_by=kw&sort=kimi-k3",
        "/bids",
        "/your-curve",
        "/history",
        "/guide",
    ],
)
def test_no_page_has_accessibility_faults_in_either_theme_or_size(open_page, path):
    assert faults_in_every_look(open_page(path)) == []


def test_nor_has_the_demo_with_its_filters_open(open_page, demo_site):
    page = open_page("/", site=demo_site)
    open_menu(page, "More filters")
    assert faults_in_every_look(page) == []


def faults_in_every_look(page):
    faults = []
    for viewport in (DESKTOP, PHONE):
        page.set_viewport_size(viewport)
        page.wait_for_function(_CHARTS_FILL_THEIR_PLACES)
        for theme in ("dark", "light"):
            page.evaluate("theme => document.documentElement.dataset.bsTheme = theme", theme)
            page.evaluate("document.getAnimations().forEach(transition => transition.finish())")
            found = accessibility_faults(page) + ["overflows"] * overflows_sideways(page)
            faults += [(viewport["width"], theme, fault) for fault in found]
    return faults


def test_a_click_on_a_point_opens_its_curve(open_page):
    page = open_page("/?model=deepseek-r1")
    point = page.locator("[data-chart=frontier] .point").nth(6)
    point.hover(force=True)
    expect(page.locator("[data-chart=frontier] .hoverlayer")).to_contain_text("131,440")
    after(page, lambda: point.click(force=True))
    assert "/curve/1.0.0.deepseek-r1.deepseek_r1_eval.1?" in page.url
    assert page.title().startswith("Google · 72× GB300")


def test_the_whole_job_works_by_keyboard(open_page):
    page = open_page("/")

    def tab_to(locator, key="Tab"):
        for _ in range(80):
            page.keyboard.press(key)
            if locator.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"{key} never reaches {locator}")

    tab_to(page.get_by_role("combobox", name="Model"))
    after(page, lambda: page.keyboard.press("ArrowUp"))
    tab_to(page.get_by_role("textbox", name="First token within"))
    page.keyboard.type("380")
    announced = page.locator("[aria-live=polite]").first
    expect(page.locator(".key-faded")).to_contain_text("380 ms")
    expect(announced).to_contain_text("82,686")
    settled(page)
    tab_to(page.locator(".step"))
    after(page, lambda: page.keyboard.press("Enter"))
    expect(announced).to_contain_text("131,440")
    expect(page.locator(".step").first).to_be_focused()

    tab_to(page.locator("header summary").first, "Shift+Tab")
    after(page, lambda: page.keyboard.press("Enter"))
    tab_to(page.locator("a[href*='/export/report.csv']"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert "131440" in download.value.path().read_text(encoding="utf-8")


def test_dash_takes_over_from_the_first_response_without_a_jump(open_page, browser, published_site):
    def boxes(page):
        return [
            page.locator(part).first.bounding_box() for part in ("h1", ".shortlist", ".main-chart", ".three-charts")
        ]

    with browser.new_context(viewport=DESKTOP, java_script_enabled=False) as context:
        first = context.new_page()
        first.goto(published_site)
        expect(first.locator(".main-chart .stand-in")).to_be_visible()
        live = open_page("/")
        assert boxes(live) == [pytest.approx(box, abs=1) for box in boxes(first)]
    expect(live.locator(".main-chart .stand-in")).to_be_hidden()


def test_every_chart_shows_though_dash_has_not_started(browser, published_site):
    with browser.new_context(viewport=DESKTOP) as context:
        page = context.new_page()
        page.route("**/_dash-layout", lambda route: None)
        page.goto(published_site)
        page.locator(".three-charts").scroll_into_view_if_needed()
        expect(page.locator(".chart svg:visible")).to_have_count(4)


def test_the_theme_is_remembered_and_the_link_can_be_copied(open_page):
    page = open_page("/", permissions=["clipboard-read", "clipboard-write"])
    assert copy_with(page, "Copy link") == page.url
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")


def test_copying_works_without_the_clipboard_api_as_on_plain_http(open_page):
    page = open_page("/", permissions=["clipboard-read"])
    page.evaluate(
        "window.hidden = navigator.clipboard; Object.defineProperty(navigator, 'clipboard', {value: null}); 0"
    )
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copy link")).to_have_attribute("data-said", "Copied")
    assert page.evaluate("window.hidden.readText()") == page.url


def test_no_page_scrolls_sideways_at_320_pixels(open_page):
    search = "?model=qwen3_6-35b-a3b&min_interactivity=30&users=2000&rank_by=accelerator"
    paths = ("/", "/systems", "/plan", "/compare", f"/curve/{KIMI}", "/your-curve", "/history", "/guide")
    narrow = {"width": 320, "height": 640}
    assert [path for path in paths if overflows_sideways(open_page(path + search, viewport=narrow))] == []


def test_an_address_with_a_stray_percent_sign_gets_a_working_page(open_page):
    page = open_page("/curve/100%", expected_errors=("404",))
    expect(page.locator("h1")).to_have_text("There is no such curve here.")
    after(page, page.get_by_role("link", name="Go to Explore").click)
    expect(page.locator("h1")).to_contain_text("carries the most")


def test_printed_charts_keep_their_axes_on_the_paper(open_page, tmp_path):
    open_page("/?model=deepseek-r1").pdf(path=tmp_path / "page.pdf", format="A4")
    text = subprocess.run(["pdftotext", tmp_path / "page.pdf", "-"], capture_output=True, text=True).stdout
    assert text.count("Concurrent requests (log scale)") == 3 and "Interactivity (tokens/s per user)" in text
