import json
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from pptx import Presentation

from tests.browser.driver import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    after,
    copy_with,
    open_menu,
    overflows_sideways,
    plotted,
    settled,
)
from tests.plans import APPLICATIONS_CSV, PRICES_CSV

QWEN = "/plan?model=qwen3_6-35b-a3b&min_interactivity=30&users=2000"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def box(page, label):
    return page.get_by_role("textbox", name=label)


def fill(page, label, text):
    after(page, lambda: box(page, label).fill(text))


def type_in(page, label, text):
    after(page, lambda: box(page, label).press_sequentially(text))


def press(page, name):
    after(page, page.get_by_role("button", name=name).click)


def paste(page, cell, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    after(page, lambda: cell.press("ControlOrMeta+v"))


def open_files(page, **texts):
    files = [{"name": name.replace("_", "."), "mimeType": "", "buffer": text.encode()} for name, text in texts.items()]
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a purchase").click()
    after(page, lambda: chooser.value.set_files(files))


def download(page, name):
    with page.expect_download() as waiting:
        page.get_by_role("link", name=name).click()
    return waiting.value.path()


def unfold(page):
    for summary in page.locator("#page .fold > summary").all():
        summary.click()


def the_plan(page):
    return [page.locator(part).inner_text() for part in (".headline", ".orders", ".verdicts", ".comparisons")]


def test_from_an_empty_page_to_the_deck_and_the_same_plan_in_a_fresh_browser(open_page):
    page = open_page("/plan?model=gpt-oss-120b", **CLIPBOARD)
    expect(page.locator("h1")).to_have_text("How many people will use GPT-OSS 120B at once?")
    chat = {"Name": "Help desk", "First token within (ms)": "1000", "Speed at least (tokens/s)": "20"}
    for column, text in (chat | {"Users at once": "3,000", "Hours": "08-20"}).items():
        type_in(page, f"{column}, application 1", text)
    press(page, "Add an application")
    expect(box(page, "Name, application 2")).to_be_focused()
    paste(page, box(page, "Name, application 2"), "Batch\tGPT-OSS 120B\t\t\t\t2 billion\t22-06\r\n")
    press(page, "Add a quote")
    after(page, lambda: page.keyboard.type("4"))
    type_in(page, "Budget", "3M")
    expect(page.locator("h1")).to_have_text("$5.05M a year, 168% of your budget")
    after(page, page.get_by_label("Let applications share fleets").check)
    expect(page.locator("h1")).to_have_text("$2.52M a year, 84% of your budget")
    expect(page.locator(".orders")).to_contain_text("Shared by Help desk and Batch")
    assert page.locator(".hours > span > span").count() == 20

    press(page, "Add an API price")
    paste(page, page.get_by_role("combobox", name="Model, API price 1"), "GPT-OSS 120B\tExample API\t0.15\t0.60")
    type_in(page, "Input per output token, application 2", "4")
    expect(page.locator(".comparisons")).to_contain_text("against $876,000 a year on Example API")
    assert "Example API" in plotted(page, "api")
    open_menu(page, "Export").get_by_text("Title, paper and RFP details").click()
    type_in(page, "Purchase by", "2099-01-01")
    page.reload()
    settled(page)
    assert urlsplit(page.url).query == "model=gpt-oss-120b"

    slide = Presentation(download(page, "Deck")).slides[0]
    assert "$2.52M a year, 84%" in " ".join(shape.text for shape in slide.shapes if shape.has_text_frame)
    memo = subprocess.run(["pdftotext", download(page, "Memo (PDF)"), "-"], capture_output=True, text=True).stdout
    assert "$2,522,880" in memo
    saved = download(page, "Save").read_text()
    expect(page.locator(".outcome")).to_contain_text("Saved as")
    assert json.loads(saved)["settings"]["purchase_by"] == "2099-01-01"

    fresh = open_page("/plan", expected_errors=("400",))
    open_files(fresh, purchase_json=saved)
    assert the_plan(fresh) == the_plan(page)
    expect(fresh.get_by_label("Let applications share fleets")).to_be_checked()
    open_files(fresh, cut_json=saved[:300])
    expect(fresh.locator(".outcome")).to_contain_text("cut.json: is damaged")
    fill(fresh, "Budget", "4M")
    open_files(fresh, purchase_json=saved)
    expect(fresh.locator("h1")).to_contain_text("63% of your budget")
    press(fresh, "Replace it")
    assert the_plan(fresh) == the_plan(page)
    press(fresh, "Undo the last change")
    expect(box(fresh, "Budget")).to_have_value("4M")


def test_typing_takes_a_link_in_without_losing_a_key(open_page):
    page = open_page(QWEN)
    box(page, "Name, application 1").press_sequentially("A help desk for all", delay=60)
    settled(page)
    expect(page.locator(".headline")).to_contain_text("for A help desk for all.")
    assert "users" not in page.url
    press(page, "Undo the last change")
    expect(box(page, "Name, application 1")).to_have_value("")
    expect(box(page, "Users at once, application 1")).to_have_value("2000")
    expect(page.locator("h1")).to_contain_text("2 systems")


@pytest.mark.parametrize("role", ["link", "button"])
def test_a_looser_limit_that_saves_systems_is_one_click(open_page, role):
    page = open_page("/plan?model=gpt-oss-120b&max_ttft=400&min_interactivity=20&users=5000")
    if role == "button":
        fill(page, "Name, application 1", "Mine")
    expect(page.locator("h1")).to_contain_text("36 systems")
    after(page, page.get_by_role(role, name="Allow 980 ms to need only 1 system").click)
    expect(page.locator("h1")).to_contain_text("1 system")
    expect(box(page, "First token within")).to_have_value("980")


def test_a_bad_cell_gets_its_message_and_is_kept(open_page):
    page = open_page(QWEN)
    press(page, "Add a quote")
    fault = page.locator("[data-slot=quotes] .typed-fault:not(:empty)")
    fill(page, "Price, quote 1", "876,000")
    page.reload()
    expect(fault).to_contain_text("“876,000” must be between")
    after(page, lambda: page.get_by_role("combobox", name="Per, quote 1").select_option("purchase"))
    expect(fault).to_contain_text("needs the years")
    fill(page, "Years of use, quote 1", "5")
    expect(page.locator("h1")).to_have_text("$350,400 a year ($1.75M up front)")
    expect(fault).to_have_count(0)


def test_prices_rank_explore_and_travel_only_in_the_link_that_asks_for_them(open_page, published_site):
    page = open_page(QWEN)
    open_files(page, prices_csv=PRICES_CSV)
    unfold(page)
    link = page.get_by_role("button", name="Copy link with prices").get_attribute("data-copy-text")
    after(page, page.get_by_role("link", name="Rank per price").click)
    after(page, page.get_by_role("link", name="Explore").click)
    expect(page.locator("h1")).to_contain_text("tokens per dollar")
    assert "prices" not in page.url

    other = open_page(link.removeprefix(published_site), **CLIPBOARD)
    expect(other.locator("h1")).to_have_text("$946,080 a year")
    assert "shared_prices" in other.url and copy_with(other, "Copy link") == other.url.partition("&shared_prices")[0]
    fill(other, "Budget", "1M")
    expect(other.locator("h1")).to_have_text("$946,080 a year, 95% of your budget")
    assert "prices" not in other.url and "budget" not in other.url

    page.goto(link)
    expect(page.locator("#page .from-link")).to_contain_text("of 1 application and 3 quotes, is untouched")
    after(page, page.get_by_role("link", name="Show my purchase").click)
    expect(box(page, "Price, quote")).to_have_count(3)


def test_the_map_shows_the_lead_on_hover_and_a_click_opens_those_limits(open_page):
    page = open_page("/plan?model=kimi-k3&accelerator=gb300&users=9")
    unfold(page)
    plot = page.locator(".winner-map .nsewdrag")
    plot.scroll_into_view_if_needed()
    expect(page.locator(".winner-map .main-svg").first).to_have_attribute("height", "440")
    plot.hover(position={"x": 250, "y": 120}, force=True)
    winner = page.locator(".map-tip", has_text="GB300").inner_text().splitlines()[0]
    after(page, lambda: plot.click(position={"x": 250, "y": 120}, force=True))
    assert {"max_ttft", "min_interactivity"} <= parse_qs(urlsplit(page.url).query).keys()
    expect(page.locator(".shortlist .curve-name").first).to_have_text(winner)
    after(page, page.go_back)
    expect(box(page, "Users at once, application 1")).to_have_value("9")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_a_full_page_is_accessible_and_fits(open_page, viewport, scheme):
    page = open_page(QWEN, viewport=viewport, color_scheme=scheme)
    applications = APPLICATIONS_CSV + "Broken,kimi-k3,,,,0,\n"
    api = "model,name,input,output\nkimi-k3,An API,0,2\n"
    open_files(page, prices_csv=PRICES_CSV + "nobody,1,system-hour\n", applications_csv=applications, api_csv=api)
    expect(box(page, "Name, application")).to_have_count(5)
    expect(page.locator(".comparisons")).to_contain_text("An API")
    unfold(page)
    assert accessibility_faults(page) == []
    assert not overflows_sideways(page)
    assert page.locator("h1").count() == 1


@pytest.mark.parametrize("bought", ["", "Google 72x GB300,12500000,purchase,Buy,5\n"])
def test_quotes_fit_a_laptop_and_a_phone_has_the_fleets_first(open_page, bought):
    page = open_page(QWEN, viewport={"width": 1280, "height": 800})
    open_files(page, prices_csv=f"system_id,price,per,name,years\nGoogle 72x GB300,4,GPU-hour,Reserved,\n{bought}")
    expect(box(page, "Price, quote")).to_have_count(1 + bool(bought))
    parts = page.locator(".sheet .table-frame, .sheet .cell-price input")
    assert not parts.evaluate_all("parts => parts.some(part => part.scrollWidth > part.clientWidth)")
    page.set_viewport_size(PHONE)
    assert page.get_by_role("heading", name="What to get").bounding_box()["y"] < PHONE["height"]


def test_a_plain_link_holds_no_budget(open_page):
    page = open_page(f"{QWEN}&budget=7654321")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    link = copy_with(page, "Copy link")
    assert "users=" in link and "7654321" not in link
