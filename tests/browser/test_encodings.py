from playwright.sync_api import expect

from tests.browser.driver import PHONE, accessibility_faults, settled
from tests.cli.test_encodings import APPLICATIONS, BID, CURVES, PRICES, saved


def give(page, button, *files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).first.click()
    chooser.value.set_files(files)


def read_again(page, **encodings):
    for stem, encoding in encodings.items():
        page.get_by_label(f"{stem}.csv was read as").select_option(encoding)
    with page.expect_response(lambda response: "_dash-update" in response.url):
        page.get_by_role("button", name="Read again").click()
    settled(page)


def purchase(page):
    return page.evaluate("""JSON.parse(localStorage.getItem('{"stored":"purchase"}'))""")


def test_curves_that_are_read_again_take_the_place_of_the_garbled(open_page, tmp_path):
    page = open_page("/your-curve", viewport=PHONE)
    give(page, "Choose files", saved(tmp_path / "kept.csv", CURVES.format("Kept"), "utf-8"))
    expect(page.locator(".own-list li")).to_have_count(1)
    expect(page.locator(".encoding-choice")).to_have_count(0)
    give(page, "Choose files", saved(tmp_path / "a.csv", CURVES.format("Größe"), "mac-roman"))
    expect(page.locator(".encoding-choice option[value=mac-roman]")).to_contain_text("Größe")
    expect(page.locator(".own-list")).not_to_contain_text("Größe")
    read_again(page, a="cp866")
    read_again(page, a="mac-roman")
    expect(page.locator(".own-list .curve-name")).to_have_text(["Kept", "Größe"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth") and not accessibility_faults(page)


def test_applications_and_prices_are_read_again_and_undone_in_one_step(open_page, tmp_path):
    page = open_page("/plan")
    applications = saved(tmp_path / "a.csv", APPLICATIONS.format("Šiaulių debesija"), "cp1257")
    give(page, "Open", applications)
    read_again(page, a="cp1257")
    assert [row["name"] for row in purchase(page)["applications"]] == ["Šiaulių debesija"]

    give(page, "Open", saved(tmp_path / "p.csv", PRICES.format("Größe").replace("44", "44 €"), "mac-roman"))
    expect(page.locator(".outcome .refused")).to_contain_text("nothing could be read")
    read_again(page, p="mac-roman")
    assert [(row["name"], row["price"]) for row in purchase(page)["quotes"]] == [("Größe", "44")]
    assert purchase(page)["settings"]["currency"] == "EUR"
    page.get_by_role("button", name="Undo the last change").click()
    expect(page.locator(".outcome").first).to_contain_text("Undone")
    assert not purchase(page).get("quotes") and len(purchase(page)["applications"]) == 1


def test_each_bidder_has_its_own_encoding(open_page, tmp_path):
    page = open_page("/plan")
    give(page, "Open", saved(tmp_path / "lots.csv", APPLICATIONS.format("Chat"), "utf-8"))
    expect(page.locator(".outcome").first).to_contain_text("Loaded 1 application")
    page.get_by_role("link", name="Bids", exact=True).click()
    bids = (
        saved(tmp_path / f"{stem}.csv", BID.format(name), code)
        for stem, name, code in (("a", "Łódź", "cp1250"), ("b", "Облако", "koi8-r"))
    )
    give(page, "Add responses", *bids)
    # What stands chosen is what was used.
    expect(page.get_by_label("a.csv was read as")).to_have_value("cp1252")
    expect(page.locator("h1").first).to_contain_text("Łódź".encode("cp1250").decode("cp1252"))
    read_again(page, a="cp1250", b="koi8-r")
    expect(page.locator(".outcome").first).to_contain_text("Added 2 bids from Łódź and Облако")
    assert [bid["cells"]["bidder"] for bid in purchase(page)["bids"]] == ["Łódź", "Облако"]


def test_a_file_that_comes_again_doubles_nothing_before_or_after_it_is_corrected(open_page, tmp_path):
    def names():
        settled(page)
        return [(row["name"], row["users"]) for row in purchase(page)["applications"]]

    page, file = open_page("/plan"), saved(tmp_path / "a.csv", APPLICATIONS.format("Kundenbüro"), "mac-roman")
    give(page, "Open", file)
    expect(page.locator(".encoding-choice")).to_be_visible()
    page.reload()
    give(page, "Open", file)
    read_again(page, a="mac-roman")
    assert names() == [("Kundenbüro", "400")]
    give(page, "Open", saved(tmp_path / "b.csv", APPLICATIONS.format("Kundenbüro").replace("400", "900"), "mac-roman"))
    page.get_by_role("button", name="Replace it").click()
    expect(page.get_by_label("b.csv was read as")).to_have_value("mac-roman")
    expect(page.locator(".outcome").first).to_contain_text("That replaces 1 of yours")
    assert names() == [("Kundenbüro", "900")]


def test_a_garbled_curve_is_corrected_by_adding_its_file_again(open_page, tmp_path):
    page, file = open_page("/your-curve"), saved(tmp_path / "a.csv", CURVES.format("Облако"), "cp866")
    give(page, "Choose files", file)
    expect(page.locator(".encoding-choice")).to_be_visible()
    page.reload()
    give(page, "Choose files", file)
    read_again(page, a="cp866")
    expect(page.locator(".own-list .curve-name")).to_have_text(["Облако"])


def test_the_column_step_takes_the_encoding_with_its_other_answers(open_page, tmp_path):
    text = "System,Model,Users,Débit,TTFT P95 (ms),Speed\r\nÉléphant,Fable-70B,8,{},180,150\r\n"
    page, read = open_page("/your-curve"), "Read the table"
    give(page, "Choose files", saved(tmp_path / "a.csv", text.format(1100), "mac-roman"))
    page.locator("[name=is-3]").select_option("system_tps")
    expect(page.locator(".encoding-choice")).to_have_count(0)
    page.get_by_label("should read as").select_option("cp850")
    page.get_by_role("button", name=read).click()
    page.get_by_role("button", name="Change columns").click()
    expect(page.get_by_label("should read as")).to_have_value("cp850")
    page.get_by_label("should read as").select_option("mac-roman")
    page.get_by_role("button", name=read).click()
    expect(page.locator(".own-list .curve-name")).to_have_text(["Éléphant"])
    give(page, "Replace Éléphant", saved(tmp_path / "b.csv", text.format(1150), "mac-roman"))
    expect(page.locator(".intake .outcome")).to_contain_text("Your earlier answers")
    expect(page.locator(".own-list .curve-name")).to_have_text(["Éléphant"])
