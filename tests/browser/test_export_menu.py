import json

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
from tests.builders import curve, store_of
from tests.exports.reopen import R1_ID, text_of

R1 = "/?model=deepseek-r1&max_ttft=400&min_interactivity=20"
LINKS = {
    "Report as PDF": "pdf",
    "Report as Word": "docx",
    "Report as Excel": "xlsx",
    "Report as CSV": "csv",
    "Chart as SVG": "svg",
    "Chart as PDF": "pdf",
}


def open_export(page):
    menu = open_menu(page, "Export")
    menu.locator(".export-options > summary").press("Enter")
    return menu


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_every_format_downloads_with_the_view_and_the_visitors_curves(open_page):
    page = open_page(R1)
    store = json.dumps(store_of(curve("Mine", (50, 7000), model="deepseek-r1")))
    page.evaluate("""store => sessionStorage.setItem('{"stored":"curves"}', store)""", store)
    page.reload()
    settled(page)
    expect(page.locator("[data-slot=shortlist]")).to_contain_text("Mine")
    open_export(page).get_by_label("Title").fill("Exämple 昇龍")
    for link, extension in LINKS.items():
        name, content = download(page, link)
        text = text_of(content, extension)
        assert name.startswith("Exämple 昇龍") and name.endswith(extension)
        assert R1_ID in text and "Mine" in text and ("82,686" in text or "82685." in text or "82686." in text)
    assert download(page, "Chart as PNG")[1].startswith(b"\x89PNG")


def test_the_menus_options_reach_the_file_and_its_faults_are_told(open_page):
    page = open_page(f"{R1}&margin=5", expected_errors=("400",))
    menu = open_export(page)
    expect(menu.get_by_role("combobox", name="Chart").locator(":checked")).to_have_text("Main chart")
    after(page, lambda: menu.get_by_role("combobox", name="Chart").select_option("ttft"))
    assert "400 ms limit" in text_of(download(page, "Chart as SVG")[1], "svg")
    menu.get_by_label("Users at once").fill("many")
    page.get_by_role("link", name="Report as PDF").click()
    expect(menu.get_by_role("status")).to_contain_text("Not exported: a field is refused. “many”")
    menu.get_by_label("Users at once").fill("5,000")
    after(page, lambda: menu.get_by_label("Organisation").fill("Acme \U0003fffd"))
    text = text_of(download(page, "Report as PDF")[1], "pdf")
    assert "5,000 users" in text and "5% below" in text
    expect(menu.get_by_role("status")).to_contain_text("No installed font has")


def test_the_request_for_suppliers_has_the_clauses_and_no_ranking(open_page):
    page = open_page(R1)
    menu = open_export(page)
    after(page, lambda: menu.get_by_role("combobox", name="Contents").select_option("request"))
    text = text_of(download(page, "Report as PDF")[1], "pdf")
    assert "The supplier shall" in text and "82,686" not in text


def test_the_table_and_the_citation_reach_the_clipboard(open_page):
    page = open_page(R1, permissions=["clipboard-read", "clipboard-write"])
    read = "async type => (await (await navigator.clipboard.read())[0].getType(type)).text()"
    copy_with(page, "Copy table")
    markup = page.evaluate(read, "text/html")
    assert "<table" in markup and ">82,686</td>" in markup and R1_ID in markup
    assert "\t82,686\t512\t" in page.evaluate(read, "text/plain")
    assert "carries 82,686 tokens/s" in copy_with(page, "Copy citation")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_the_open_menu_is_accessible_and_fits(open_page, viewport, scheme):
    page = open_page(R1, viewport=viewport, color_scheme=scheme)
    box = open_export(page).locator(".panel").bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= viewport["width"] and not overflows_sideways(page)
    assert accessibility_faults(page) == []
