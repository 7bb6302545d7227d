from playwright.sync_api import expect

from tests.browser.driver import accessibility_faults, after, open_menu


def test_search_sort_and_filters_work_by_keyboard_and_with_back(open_page):
    page = open_page("/systems")
    names = page.locator("#page .systems tbody th > div:first-child")
    after(page, lambda: page.get_by_role("textbox", name="Find").fill("gb300"))
    expect(names).to_have_count(6)
    after(page, lambda: page.get_by_role("link", name="DeepSeek-V4.1-Flash: sort").press("Enter"))
    expect(names.first).to_have_text("NVIDIA · 4× GB300")
    expect(page.locator("[aria-sort=descending] .sort")).to_be_focused()
    assert "find=gb300&sort=deepseek-v4_1-flash" in page.url
    after(page, lambda: page.keyboard.press("Enter"))
    expect(names.first).to_have_text("Google · 4× GB300")
    after(page, page.get_by_role("link", name="82,686").click)
    expect(page.locator("h1")).to_contain_text("carries 82,686")
    for first in ("Google · 4× GB300", "NVIDIA · 4× GB300", "Azure ND GB300-v6 · 48× GB300"):
        after(page, page.go_back)
        expect(names.first).to_have_text(first)
    after(page, page.get_by_role("link", name="Clear the search").click)
    expect(page.get_by_role("textbox", name="Find")).to_have_value("")
    after(page, page.get_by_role("checkbox", name="Unverified").check)
    expect(names).to_have_count(11)
    after(page, page.go_back)
    expect(names).to_have_count(10)
    expect(page.get_by_role("checkbox", name="Unverified")).not_to_be_checked()


def test_the_menu_exports_the_view_on_screen(open_page):
    page = open_page("/systems?min_interactivity=20")
    after(page, lambda: page.get_by_role("textbox", name="Find").fill("krai"))
    menu = open_menu(page, "Export")
    assert accessibility_faults(page) == []
    after(page, lambda: menu.get_by_role("combobox", name="Contents").select_option("published"))
    with page.expect_download() as download:
        menu.get_by_role("link", name="Table as CSV").click()
    text = download.value.path().read_text(encoding="utf-8")
    assert download.value.suggested_filename == "Systems by model - published results.csv"
    assert "XD670" in text and "XE9680" in text and "Google" not in text


def test_a_paged_table_is_accessible_and_turns_to_its_top(open_page, demo_site):
    page = open_page("/systems", site=demo_site)
    assert accessibility_faults(page) == []
    after(page, page.get_by_role("link", name="Next").last.click)
    expect(page.locator(".pager").first).to_contain_text("26–")
    expect(page.locator(".pager").first).to_be_in_viewport()
