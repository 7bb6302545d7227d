"""What the browser keeps: from the last release, when it is full or damaged, and in two tabs."""

import json

from playwright.sync_api import expect

from dashboard.web.site import Site
from tests.browser.driver import after, open_menu, plotted, settled
from tests.release.curves import V1

QWEN = "/plan?model=qwen3_6-35b-a3b&min_interactivity=30&users=2000"
PRICE = "Price, quote 1"
_FILL_UP = """for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)) } catch { size /= 2 } }"""


def box(page, label):
    return page.get_by_role("textbox", name=label)


def keep(page, **stores):
    for name, text in stores.items():
        page.evaluate("([name, text]) => localStorage.setItem(JSON.stringify({stored: name}), text)", [name, text])
    page.reload()
    settled(page)


def add_quote(page, price):
    after(page, page.get_by_role("button", name="Add a quote").click)
    after(page, lambda: box(page, "Price, quote").last.fill(price))


def downloaded(page, link):
    with page.expect_download() as started:
        link.click()
    return started.value.path().read_text(encoding="utf-8-sig")


def test_the_stores_of_release_13c0652_open_whole_and_stay_as_they_were(open_page, serve):
    left = json.loads((V1 / "stores.json").read_text(encoding="utf-8"))
    page = open_page("/plan?model=Fable-70B", serve(Site(V1 / "catalog.csv")))
    each = "left => Object.entries(left).flatMap(([kind, all]) => Object.entries(all).map(([key, value]) => %s))"
    page.evaluate(each % "window[kind].setItem(key, JSON.stringify(value))", left)
    keep(page)

    def typed(part):
        return page.locator(f"{part} :is(input, select)").evaluate_all("all => all.map(one => one.value)")

    for quote in left["localStorage"]['{"stored":"prices"}']["quotes"].values():
        fields = [quote["price"], quote.get("per", "system-hour"), "", quote.get("years", "")]
        assert "|".join([*fields, quote.get("electricity", "")]) in "|".join(typed("[data-slot=quotes]"))
    assert typed("[data-slot=assumptions]")[-2:] == ["EUR", "80"]
    for place, row in enumerate(left["localStorage"]['{"stored":"applications"}']["rows"], 1):
        shown = typed(f"[data-slot=applications] tr:nth-child({place})")
        assert sorted(filter(None, shown)) == sorted(filter(None, row.values()))

    page.goto(page.url.partition("/plan")[0] + "/your-curve?model=deepseek-r1")
    settled(page)
    assert page.locator(".own-list li").count() == 4 and page.locator("[data-slot=notices]").inner_text() == ""
    expect(page.locator(".own-list .shown")).to_contain_text("DeepSeek-R1")
    expect(page.locator("[data-slot=findings]")).to_contain_text("scale_out.present is false for 4 nodes")
    assert all(page.evaluate(each % "window[kind].getItem(key) === JSON.stringify(value)", left))
    after(page, page.locator(".own-list .curve-name").first.click)
    after(page, page.get_by_role("link", name="Explore", exact=True).click)
    after(page, page.locator(".shortlist .curve-name", has_text="My Fictional Box").click)
    for fact in ("128 GB", "Mythical M1", "air", "1.2.3", "Fairy Linux 9", "MTP", "90.5%", "12,600", "5.25", "1,000"):
        expect(page.locator("main")).to_contain_text(fact)

    after(page, page.get_by_role("link", name="Your curve", exact=True).click)
    after(page, page.locator(".own-list .curve-name").nth(1).click)
    expect(page.locator(".intake .notes")).to_contain_text('"lots" is not a number')


def test_with_storage_full_a_price_still_counts_and_can_be_saved_to_a_file(open_page):
    page = open_page(f"{QWEN}&rank_by=dollar")
    page.evaluate(_FILL_UP)
    add_quote(page, "61.5")
    expect(page.locator("#alerts")).to_contain_text("a reload undoes changes to your purchase", use_inner_text=True)
    expect(page.locator("h1")).to_contain_text("$4.31M a year")
    assert '"price": "61.5"' in downloaded(page, page.get_by_role("link", name="Save to a file"))
    assert "61.5" in downloaded(page, open_menu(page, "Export").get_by_role("link", name="Report as CSV"))
    page.evaluate("localStorage.clear()")
    after(page, lambda: box(page, PRICE).fill("62"))
    expect(page.get_by_role("link", name="Save to a file")).to_have_count(0)


def test_text_that_is_not_json_is_reported_and_can_be_saved_to_a_file(open_page):
    page = open_page(QWEN)
    keep(page, prices='{"version": 1, "quotes": {"cut')
    expect(page.locator("#alerts")).to_contain_text("Your saved prices are damaged", use_inner_text=True)
    assert downloaded(page, page.get_by_role("link", name="Save to a file")) == '{"version": 1, "quotes": {"cut'
    add_quote(page, "60")
    expect(page.locator("h1")).to_contain_text("$4.2M a year")


def test_a_double_click_removes_one_application_and_undo_brings_it_back(open_page):
    page = open_page("/plan")
    rows = [{"name": name, "model": "kimi-k3", "users": "5"} for name in "ABC"]
    keep(page, applications=json.dumps({"version": 1, "rows": rows}))

    def names():
        settled(page)
        return box(page, "Name, application").evaluate_all("all => all.map(one => one.value)")

    page.get_by_role("button", name="Remove application 1").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(box(page, "Name, application")).to_have_count(2)
        assert names() == ["B", "C"]
    after(page, page.get_by_role("button", name="Undo", exact=True).click)
    assert names() == ["A", "B", "C"]


def test_two_tabs_keep_each_others_prices(open_page):
    first = open_page(QWEN)
    add_quote(first, "1")
    second = first.context.new_page()
    second.goto(first.url)
    settled(second)
    after(second, lambda: box(second, PRICE).fill("60"))
    expect(box(first, PRICE)).to_have_value("60")
    add_quote(first, "40")
    expect(box(second, "Price, quote 2")).to_have_value("40")
    expect(box(second, PRICE)).to_have_value("60")


def test_a_curve_arrives_though_the_page_was_left_during_its_upload(open_page):
    page, held = open_page("/your-curve?model=deepseek-r1"), []
    page.route("**/api/upload", lambda route: held.append(route))
    page.get_by_role("button", name="Paste cells").click()
    page.keyboard.insert_text(
        "system,model,concurrency,system_tps,interactivity,ttft_p95_ms\nRig,deepseek-r1,8,900,110,9"
    )
    page.get_by_role("button", name="Add these cells").click()
    after(page, page.get_by_role("link", name="Explore", exact=True).click)
    after(page, held[0].continue_)
    expect(page.locator(".toast")).to_contain_text("Added Rig (1 point).")
    assert "Rig" in plotted(page) and "/your-curve" not in page.url


def test_an_upload_that_ends_as_the_page_is_left_does_not_bring_it_back(open_page):
    page, held = open_page("/your-curve?model=deepseek-r1"), []

    def hold_the_addition(route):
        held.append(route) if '"does":"add"' in route.request.post_data else route.continue_()

    page.route("**/_dash-update-component*", hold_the_addition)
    page.get_by_role("button", name="Paste cells").click()
    page.keyboard.insert_text(
        "system,model,concurrency,system_tps,interactivity,ttft_p95_ms\nRig,deepseek-r1,8,900,110,9"
    )
    with page.expect_request(lambda request: '"does":"add"' in (request.post_data or ""), timeout=6000):
        page.get_by_role("button", name="Add these cells").click()
    page.get_by_role("link", name="Explore", exact=True).click()
    after(page, held[0].continue_)
    expect(page.locator("#page")).to_contain_text("Rig")
    assert "/your-curve" not in page.url
