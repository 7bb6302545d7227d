import io

import openpyxl
import pytest
import yaml
from playwright.sync_api import expect

from dashboard.web.site import Site
from tests.bids import RESULT, catalogue, response_csv, run_csv
from tests.browser.driver import after, overflows_sideways, plotted
from tests.browser.test_site import faults_in_every_look
from tests.exports.test_request import fill
from tests.release.surfaces import file_text

PLANNED = "/plan?model=fable&max_ttft=500&min_interactivity=50&users=400"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site(serve):
    return serve(Site(catalogue(dataset="prompts", output_tokens_mean=500).table))


def press(page, name, **how):
    after(page, page.get_by_role("button", name=name, **how).click)


def go_to(page, title):
    after(page, page.get_by_role("navigation", name="Pages").get_by_role("link", name=title).click)


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    named = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    after(page, lambda: chooser.value.set_files(named))


def download(page, name):
    with page.expect_download() as waiting:
        page.get_by_role("link", name=name).click()
    return waiting.value.path().read_bytes()


def text_of(page, name):
    return " ".join(file_text(download(page, name), "file.pdf").split())


def row(page, title):
    return page.locator(".checks tr", has=page.get_by_role("rowheader", name=title)).locator("td").all_inner_texts()


def answered(form, bidder, price, points=()):
    book, saved = openpyxl.load_workbook(io.BytesIO(form)), io.BytesIO()
    offer = {"Bidder": bidder, "Result ID": RESULT, "Systems offered": 4, "Percentile": "P95"}
    fill(book["Lot 1"], offer | {"Price": price, "Price unit": "system-hour", "Currency": "USD"}, points)
    book.save(saved)
    return saved.getvalue()


def test_from_the_request_to_the_award_and_a_failed_and_a_passed_delivery(open_page, site):
    page = open_page(PLANNED, site)
    after(page, lambda: page.get_by_role("textbox", name="Name, application 1").fill("Chat"))
    go_to(page, "Bids")
    expect(page.locator("h1")).to_have_text("Your request has 1 lot")
    form = download(page, "Response form")
    files = {
        "honest.xlsx": answered(form, "Alder", 31.77),
        "cut.xlsx": form[:900],
        "forged.xlsx": answered(form, "Cedar", 19.13, [(128, 12000, 70, 451)]),
        "vague.csv": response_csv(MARKUP, **{"Price unit": ""}),
    }
    choose(page, "Choose responses", files)
    expect(page.locator(".bid-tools + .outcome")).to_contain_text("cut.xlsx")
    assert page.locator(".checks thead strong").all_inner_texts() == ["Alder", MARKUP, "Cedar"]
    assert row(page, "Rank and yearly cost")[0].startswith(f"No. 1 · ${4 * 31.77 * 8760:,.0f}")
    assert all(part in row(page, "Cited result")[2] for part in ("Fail", "8,902", "12,000"))
    assert {"Alder", "Cedar (fails)", "Published: Maker · 8× Unicorn"} <= plotted(page, "bids").keys()
    letter = text_of(page, "Letter to Cedar as PDF")
    assert "12,000" in letter and "Alder" not in letter and "31.77" not in letter

    press(page, "Correct or overrule: <img")
    correcting = page.get_by_role("form", name="Correct a cell")
    correcting.get_by_label("Cell").select_option("per")
    correcting.get_by_label("Right value").fill("system-hour")
    press(page, "Correct", exact=True)
    expect(page.locator(".refused")).to_contain_text("Give a reason")
    correcting.get_by_label("Reason").fill("By telephone.")
    after(page, lambda: correcting.get_by_label("Reason").press("Enter"))
    expect(page.locator("h1")).to_have_text(f"{MARKUP} leads at $1.05M a year")
    assert faults_in_every_look(page) == []
    addresses = page.url + "".join(page.locator("a").evaluate_all("links => links.map(link => link.href)"))
    assert [secret for secret in ("Alder", "Cedar", "onerror", "31.77", "19.13") if secret in addresses] == []

    press(page, "Go on to the award")
    assert page.get_by_label("Award to").locator("option").all_inner_texts() == [MARKUP, "Alder", "Nobody"]
    page.get_by_label("Award to").select_option(label="Alder")
    page.get_by_label("Reason").fill("Its engineers are nearby.")
    press(page, "Decide")
    after(page, page.reload)
    expect(page.locator("h1")).to_have_text("Awarded to Alder at $1.11M a year")
    assert "Its engineers are nearby." in text_of(page, "Award memo (PDF)")

    press(page, "Go on to the delivery")
    assert yaml.safe_load(download(page, "Test kit"))["settings"]["load_pattern"]["target_concurrency"] == 128
    # 10% short of 8,902.3 is 8,012.07.
    choose(page, "Choose its files", {"slow.csv": run_csv("First try", 8012)})
    expect(page.locator("h1")).to_have_text("Fail: the run does not meet the contract")
    assert "Fail: the run does not meet" in text_of(page, "Record (PDF)")
    drop = """text => { const data = new DataTransfer(); data.items.add(new File([text], "a.csv")); return data }"""
    dropped = {"dataTransfer": page.evaluate_handle(drop, run_csv("Second try", 8013).decode())}
    after(page, lambda: page.dispatch_event(".drop-zone p", "drop", dropped))
    expect(page.locator("h1")).to_have_text("Pass, with reservations: the run meets the contract")
    assert "First try" in text_of(page, "Record (PDF)")
    assert faults_in_every_look(page) == []


def test_a_response_dropped_on_your_curve_goes_to_bids_in_one_click(open_page, site):
    page = open_page(PLANNED, site)
    after(page, lambda: page.get_by_role("textbox", name="Name, application 1").fill("Chat"))
    go_to(page, "Your curve")
    choose(page, "Choose files", {"alder.csv": response_csv(Concurrency=128, system_tps=8902, interactivity=70)})
    expect(page.locator(".own-list")).to_have_count(0)
    press(page, "Add to Bids")
    expect(page.locator("h1")).to_have_text("Alder leads at $1.05M a year")
    assert "/bids?" in page.url


def test_the_demonstration_opens_from_plan_and_fits_the_narrowest_phone(open_page, demo_site):
    page = open_page("/plan", demo_site, {"width": 320, "height": 640})
    press(page, "Try a fictional purchase")
    expect(page.locator(".orders")).to_contain_text("Fictional Birch")
    go_to(page, "Bids")
    expect(page.locator("h1")).to_contain_text("Fictional Birch leads")
    tops = page.locator("#page .masthead nav a").evaluate_all("links => links.map(link => link.offsetTop)")
    assert (len(tops), len(set(tops)), overflows_sideways(page)) == (7, 1, False)
