from playwright.sync_api import expect

from tests.browser.driver import PHONE, accessibility_faults, plotted, settled
from tests.readers.files import save

UNCLEAR = "System,Batch,Durchsatz,TTFT,Speed,Power\nRig,8,1100,0.18,150,10200\nRig,64,6200,0.32,105,10200\n"
AMBIGUOUS = "system\tconc\tsystem_tps\tspeed\tttft_p95_ms\nBox\t8\t900\t120\t300\nBox\t16\t1500\t100\t1,200\n"


def test_unclear_tables_are_asked_about_one_by_one(open_page, tmp_path):
    page = open_page("/your-curve")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files([save(tmp_path / "a.csv", UNCLEAR), save(tmp_path / "b.tsv", AMBIGUOUS)])
    form, read = page.locator(".column-step"), page.get_by_role("button", name="Read the table")
    expect(form).to_contain_text("1100 · 6200")
    expect(page.get_by_label("Batch holds")).to_have_value("concurrency")
    expect(page.get_by_label("Unit of TTFT")).to_have_value("s")
    settled(page)
    assert not accessibility_faults(page)

    page.get_by_label("Durchsatz holds").select_option("concurrency")
    read.click()
    expect(form).to_contain_text("cannot both be Concurrency")
    page.get_by_label("Durchsatz holds").select_option("system_tps")
    page.get_by_label("TTFT holds").select_option("ttft_p95_ms")
    page.get_by_label("Unit of Power").select_option("W")
    read.click()
    expect(form).to_contain_text("b.tsv")
    settled(page)
    assert [trace["y"] for name, trace in plotted(page).items() if "Rig" in name] == [[1100, 6200]]

    page.set_viewport_size(PHONE)
    expect(page.get_by_label("Decimal mark")).to_have_value("point")
    page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")
    read.click()
    expect(page.locator(".intake .outcome")).to_contain_text("Box (2 points)")
    expect(page.locator(".own-list li")).to_have_count(2)
    expect(form).to_have_count(0)


def test_a_reading_is_changed_and_replace_remembers_the_change(open_page, tmp_path):
    def give(button, tps):
        text = (
            f"Users,U1 tok/s,U1 TTFT P95 (ms),U1 speed,D2 tok/s,D2 TTFT P95 (ms),D2 speed\n8,{tps},200,110,900,150,130"
        )
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=button).click()
        chooser.value.set_files(save(tmp_path / "both.csv", text))

    def stored():
        curves = page.evaluate("""JSON.parse(sessionStorage.getItem('{"stored":"curves"}')).curves""")
        return [tuple(map(one["shared"].get, ("system", "system_tps", "ttft_p99_ms"))) for one in curves]

    page = open_page("/your-curve")
    outcome = page.locator(".intake .outcome")
    give("Choose files", 800)
    page.get_by_role("button", name="Read the table").click()
    page.get_by_role("button", name="Change columns").click()
    expect(outcome).to_contain_text("Your answers hold for D2 too")
    settled(page)
    assert not accessibility_faults(page)
    page.get_by_label("TTFT P95 (ms) holds").select_option("ttft_p99_ms")
    page.get_by_role("button", name="Read the table").click()
    expect(outcome).to_contain_text("Replaced 2 curves")
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    settled(page)

    page.reload()
    settled(page)
    give("Replace U1", 850)
    expect(outcome).to_contain_text("Your earlier answers")
    settled(page)
    assert stored() == [("U1", 850, 200), ("D2", 900, 150)]
