import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    after,
    copy_with,
    fault_at,
    open_menu,
    overflows_sideways,
    settled,
)
from tests.plans import APPLICATIONS_CSV, PRICES_CSV

QWEN = "/plan?model=qwen3_6-35b-a3b&min_interactivity=30&users=2000"
RUBIN, NVIDIA, GOOGLE, INTEL = "NVIDIA · 4× Rubin", "NVIDIA · 4× GB300", "Google · 4× GB300", "Intel · 2× Xeon 6980P"


def box(page, label):
    return page.get_by_role("textbox", name=label)


def fill(page, label, text):
    after(page, lambda: box(page, label).fill(text))


def press(page, name):
    after(page, page.get_by_role("button", name=name).click)


def load(page, store, text):
    file = {"name": f"{store}.csv", "mimeType": "text/csv", "buffer": text.encode()}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=f"Load a file of {store}").click()
    after(page, lambda: chooser.value.set_files(file))


def fleets(page):
    parts = (page.locator(f".fleets {part}").all_inner_texts() for part in (".curve-name", ".value"))
    return list(zip(*parts, strict=True))


def download(page, button):
    with page.expect_download() as waiting:
        button.click()
    return waiting.value.path()


def test_the_qwen_job_from_an_empty_page_to_the_report(open_page):
    page = open_page("/plan")
    expect(page.locator(".demand")).to_contain_text("Enter one of the two")
    after(page, lambda: page.get_by_role("combobox", name="Model").select_option("qwen3_6-35b-a3b"))
    for label, text in (("First token within", ""), ("Speed at least", "30"), ("Demand", "2,000")):
        fill(page, label, text)
    assert fleets(page)[0] == (RUBIN, "at most 2 systems, 8 accelerators")
    for system, price in ((RUBIN, "60"), (NVIDIA, "36"), (GOOGLE, "40")):
        box(page, f"Price of {system}").press_sequentially(price)
    expect(page.locator(".fleets")).to_contain_text("3 × $40 per system-hour")
    assert fleets(page) == [
        (NVIDIA, "at most 3 systems, $108 an hour"),
        (RUBIN, "at most 2 systems, $120 an hour"),
        (GOOGLE, "at most 3 systems, $120 an hour"),
        (INTEL, "never"),
    ]
    expect(box(page, f"Price of {GOOGLE}")).to_be_focused()
    expect(page.locator(".fleets")).to_contain_text("Breaks even at $54 per system-hour")
    expect(page.locator(".headline")).to_contain_text("All 3 curves end well above your floor of 30")
    assert parse_qs(urlsplit(page.url).query).keys() == {"model", "min_interactivity", "users"}

    open_menu(page, "Export")
    report = download(page, page.get_by_role("link", name="Report as PDF"))
    text = " ".join(subprocess.run(["pdftotext", report, "-"], capture_output=True, text=True).stdout.split())
    assert "at most 3 systems, $108 an hour" in text and "$54 per system-hour" in text
    assert "shared_prices" not in text
    expect(page.locator(".export-status")).to_contain_text("your prices")


def test_a_looser_limit_that_saves_systems_is_one_click(open_page):
    page = open_page("/plan?model=gpt-oss-120b&max_ttft=400&min_interactivity=20&users=5000")
    assert fleets(page)[0][1].startswith("36 systems")
    after(page, page.get_by_role("link", name="Allow 980 ms to need only 1 system").click)
    assert "1 system," in fleets(page)[0][1]
    expect(box(page, "First token within").first).to_have_value("980")


def test_bad_prices_and_demands_get_a_message_at_the_field_and_are_kept(open_page):
    page = open_page(QWEN)
    price, row = box(page, f"Price of {RUBIN}"), page.locator(".quote", has_text=RUBIN)
    for text, cause in (("0", "must be above 0"), ("-5", "must be above 0"), ("9e99", "must be between")):
        for label, holder in ((f"Price of {RUBIN}", row), ("Demand", fault_at(page, "Demand"))):
            fill(page, label, text)
            expect(holder).to_contain_text(cause.replace("between", ""))
            expect(box(page, label)).to_have_value(text)
    page.reload()
    expect(price).to_have_value("9e99")
    expect(row).to_contain_text("must be between")

    fill(page, f"Price of {RUBIN}", "876,000")
    after(page, lambda: row.get_by_role("combobox").select_option("purchase"))
    expect(row).to_contain_text("needs the years")
    fill(page, f"Years of use of {RUBIN}", "5")
    assert fleets(page)[0] == (RUBIN, "at most 2 systems, $40 an hour")
    expect(row.locator(".typed-fault:not(:empty)")).to_have_count(0)


def test_prices_rank_explore_and_travel_only_in_the_link_that_asks_for_them(open_page, published_site):
    page = open_page(QWEN)
    load(page, "prices", PRICES_CSV)
    link = page.get_by_role("button", name="Copy link with prices").get_attribute("data-copy-text")
    after(page, page.get_by_role("link", name="Rank per price").click)
    after(page, page.get_by_role("link", name="Explore").click)
    expect(page.locator("h1")).to_contain_text("tokens per dollar")
    assert "prices" not in page.url

    other = open_page(link.removeprefix(published_site))
    expect(other.locator("h1")).to_contain_text("$108 an hour")
    after(other, other.get_by_role("link", name="Explore", exact=True).click)
    other.context.grant_permissions(["clipboard-read", "clipboard-write"])
    assert "shared_prices" in other.url and copy_with(other, "Copy link") == other.url.partition("&shared_prices")[0]
    after(other, other.go_back)
    after(other, other.get_by_role("button", name="Keep and edit them").click)
    expect(box(other, f"Price of {RUBIN}")).to_have_value("60")
    assert "prices" not in other.url


def test_applications_are_edited_kept_saved_and_loaded(open_page):
    page = open_page(QWEN)
    result = page.locator(".portfolio")
    press(page, "Add an application")
    after(page, lambda: page.keyboard.insert_text("Helpdesk"))
    expect(result).to_contain_text("1 application takes at most 2 systems")
    load(page, "applications", APPLICATIONS_CSV)
    expect(result).to_contain_text("3 of 4 applications take")
    expect(result.locator("tr", has_text="Voice")).to_contain_text("Not served")
    fill(page, "Price of NVIDIA · 48× Rubin", "100")
    expect(result.locator("tr", has_text="Research")).to_contain_text("$300 an hour")

    fill(page, "Users at once, row 2", "lots")
    expect(page.locator(".application-table [role=alert]:not(:empty)")).to_have_text("“lots” is not a number")
    press(page, "Remove row 1")
    page.reload()
    settled(page)
    expect(box(page, "Users at once, row 1")).to_have_value("lots")
    fill(page, "Users at once, row 1", "2000")

    saved = download(page, page.get_by_role("link", name="Save as CSV: applications")).read_text("utf-8-sig")
    before = result.inner_text()
    press(page, "Clear applications")
    expect(result).to_be_empty()
    load(page, "applications", saved)
    assert result.inner_text() == before


def test_the_map_shows_the_lead_on_hover_and_a_click_sets_the_limits(open_page):
    page = open_page("/plan?model=kimi-k3&rank_by=accelerator")
    plot = page.locator(".winner-map .nsewdrag")
    plot.scroll_into_view_if_needed()
    settled(page)
    plot.hover(position={"x": 250, "y": 120}, force=True)
    winner, value, lead = page.locator(".map-tip", has_text="ahead").inner_text().splitlines()
    assert "GB300" in lead
    after(page, lambda: plot.click(position={"x": 250, "y": 120}, force=True))
    assert {"max_ttft", "min_interactivity"} <= parse_qs(urlsplit(page.url).query).keys()
    expect(page.locator(".winner-key")).to_contain_text(f"{winner} ranks first: {value}")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_a_full_page_is_accessible_and_fits(open_page, viewport, scheme):
    page = open_page(QWEN, viewport=viewport, color_scheme=scheme)
    load(page, "prices", PRICES_CSV + "nobody,1,system-hour\n")
    load(page, "applications", APPLICATIONS_CSV + "Broken,kimi-k3,,,,0,\n")
    assert accessibility_faults(page) == []
    assert not overflows_sideways(page)
    assert page.locator("h1").count() == 1


def test_a_plain_link_holds_no_budget(open_page):
    page = open_page(f"{QWEN}&budget=7654321")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    link = copy_with(page, "Copy link")
    assert "users=" in link and "7654321" not in link
