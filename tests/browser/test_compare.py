import json

import pytest
from playwright.sync_api import expect

from dashboard.results.own import as_own
from dashboard.results.table import to_table
from dashboard.web.site import Site
from tests.browser.driver import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    after,
    copy_with,
    overflows_sideways,
    plotted,
    settled,
)
from tests.builders import curve, store_of

GOOGLE, NVIDIA = "1.0.0.kimi-k3.mlperf_agentic_inference_dataset.1", "1.0.0.kimi-k3.agentic_combined.1"
KIMI = f"/compare?model=kimi-k3&min_interactivity=30&compare={GOOGLE},{NVIDIA}"


def follow(page, name):
    after(page, page.get_by_role("link", name=name).first.click)


def compared(page):
    return page.locator(".compared .curve-name").all_inner_texts()


def test_kimis_ratio_comes_with_what_qualifies_it(open_page):
    page = open_page(KIMI, permissions=["clipboard-read", "clipboard-write"])
    headline = page.locator(".headline").inner_text()
    for words in ("1.98×", "none between 80 and 448", "48 accelerators against 32", "all 10 concurrencies"):
        assert words in headline
    differing = page.locator("[data-slot=checklist] .differs strong").all_inner_texts()
    assert differing == ["Accelerators and nodes", "Power and cooling", "Who ran it"]
    (loads,) = plotted(page, "loads").values()
    assert len(loads["y"]) == 10
    assert all(1 < ratio < 1.05 for ratio in loads["y"])
    copied = copy_with(page, "Copy comparison")
    assert all(words in copied for words in ("1.98×", "between 80 and 448", "at least 30 tokens/s", GOOGLE))

    after(page, lambda: page.get_by_role("textbox", name="Speed at least").fill("60"))
    expect(page.locator("h1")).to_contain_text("are level (1.04×)")
    follow(page, "Make baseline")
    assert all(ratio < 1 for ratio in plotted(page, "loads")["Google · 32× GB300"]["y"])


def test_systems_are_added_and_removed_by_keyboard_and_the_link_follows(open_page):
    page = open_page("/compare")
    assert compared(page) == ["NVIDIA · 4× GB300", "NVIDIA · 4× Rubin"]
    page.get_by_text("Add a system").press("Enter")
    for name in ("Google · 4× GB300", "Krai · 8× H200"):
        after(page, lambda name=name: page.locator(".candidates").get_by_role("link", name=name).press("Enter"))
    expect(page.locator(".candidates")).to_contain_text("Remove one first")
    page.keyboard.press("Escape")
    assert page.locator(".pair").count() == 3
    follow(page, "to give each a reading")
    expect(page.locator("h1")).to_contain_text("leads these 4")
    follow(page, "Remove NVIDIA · 4× Rubin")
    page.reload()
    settled(page)
    assert compared(page) == ["NVIDIA · 4× GB300", "Google · 4× GB300", "Krai · 8× H200"]
    after(page, lambda: page.get_by_role("combobox", name="Model").select_option("kimi-k3"))
    assert len(compared(page)) == 2
    assert "deepseek" not in page.url


def test_a_shortlist_row_leads_to_its_curve_and_on_to_a_comparison(open_page):
    page = open_page("/?model=kimi-k3&min_interactivity=30&submitter=google,nvidia")
    follow(page, "Google · 32× GB300")
    expect(page.locator("h1")).to_contain_text("Google · 32× GB300 carries 2,976 tokens/s on Kimi K3")
    for words in (GOOGLE, "not checked against the official site", "MLC Estimated Power", "1.3.0rc25.post1"):
        expect(page.locator("main")).to_contain_text(words)
    for chart in ("frontier", "throughput", "ttft", "interactivity"):
        assert [len(trace["x"]) for trace in plotted(page, chart).values()] == [10]
    follow(page, "Allow 24.1 tokens/s")
    expect(page.locator(".citation")).to_contain_text("9,352 tokens/s")
    follow(page, "Compare with")
    assert compared(page) == ["NVIDIA · 48× Rubin", "Google · 32× GB300"]
    assert "submitter=google,nvidia" in page.url


def test_a_purchase_date_flags_a_preview_that_comes_too_late(open_page, serve):
    site = serve(Site(to_table(curve("A", (50, 100), availability="Preview", available_by="2999-06-01"))))
    page = open_page("/curve/A", site)
    assert page.locator(".headline .caution").count() == 0
    after(page, lambda: page.get_by_role("textbox", name="We buy by").fill("2999-05-01"))
    expect(page.locator(".headline .caution")).to_contain_text("after your purchase date of 2999-05-01")


def test_an_own_curve_has_a_page_in_its_tab_only(open_page):
    points = curve("Mine", (50, 100), (40, 4000), model="kimi-k3", workload="agentic")
    own_id = as_own(points)[0].curve_id
    page = open_page(f"/curve/{own_id}?min_interactivity=30")
    expect(page.locator("h1")).to_have_text("This curve is not in this tab.")
    page.evaluate("""text => sessionStorage.setItem('{"stored":"curves"}', text)""", json.dumps(store_of(points)))
    page.reload()
    settled(page)
    expect(page.locator("h1")).to_contain_text("(unverified) carries at least 4,000 tokens/s on Kimi K3")
    follow(page, "Compare with")
    page.reload()
    settled(page)
    assert compared(page) == ["NVIDIA · 48× Rubin", "Mine box · 8× Unicorn"]


def test_history_shows_the_fall_after_the_peak_and_says_what_it_is_not(open_page):
    page = open_page("/history")
    headline = page.locator(".headline").inner_text()
    for words in ("1,016,375 tokens/s, in v6.0 on 87 accelerators", "v6.1, is lower", "not comparable with Endpoints"):
        assert words in headline
    assert plotted(page, "history-system")["Best system"]["y"][-2:] == [1_016_375, 944_902]
    assert len(plotted(page, "history-accelerator")["Best per accelerator"]["y"]) == 5
    assert page.locator("[data-slot=history-system] a[href^='https://github.com/']").count() == 6
    assert page.locator("[data-slot=history-system]").get_by_text("log not read").count() == 2


def test_each_typical_buyer_in_the_guide_opens_a_live_view(open_page):
    page = open_page("/guide?model=kimi-k3&status=provisional")
    for buyer in ("Chatbot", "Internal tool", "Power users"):
        follow(page, buyer)
        expect(page.locator(".presets [aria-current]")).to_have_text(buyer)
        assert page.locator(".shortlist .value strong").count() > 0
        after(page, page.go_back)


@pytest.mark.parametrize("path", [KIMI, f"/curve/{NVIDIA}?min_interactivity=30", "/history", "/guide"])
def test_each_page_is_accessible_light_and_dark_on_a_desktop_and_a_phone(open_page, path):
    page = open_page(path)
    page.evaluate("document.querySelectorAll('details.folded').forEach(one => one.open = true)")
    for viewport, theme in ((DESKTOP, "light"), (PHONE, "dark")):
        page.set_viewport_size(viewport)
        page.evaluate("theme => document.documentElement.dataset.bsTheme = theme", theme)
        page.wait_for_function(
            "() => [...document.querySelectorAll('.main-svg')].every(svg => svg.clientWidth < innerWidth)"
        )
        assert page.locator("h1").count() == 1
        assert not overflows_sideways(page)
        assert accessibility_faults(page) == []
