from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from dashboard.results.table import to_table
from dashboard.web.site import Site
from tests.browser.driver import after, fault_at, open_menu, plotted, settled
from tests.builders import curve

RUBIN, NVIDIA, GOOGLE, KRAI = "NVIDIA · 4× Rubin", "NVIDIA · 4× GB300", "Google · 4× GB300", "Krai · 8× H200"


def names(page):
    return page.locator(".shortlist .curve-name").all_inner_texts()


def values(page):
    return page.locator(".shortlist .value strong").all_inner_texts()


def parameters(page):
    return {name: value for name, (value,) in parse_qs(urlsplit(page.url).query).items()}


def headline(page):
    return page.locator(".headline").inner_text()


def type_into(page, label, text):
    after(page, lambda: page.get_by_role("textbox", name=label).fill(text))


def choose(page, label, value):
    after(page, lambda: page.get_by_role("combobox", name=label).select_option(value))


def tick(page, label):
    after(page, page.get_by_role("checkbox", name=label).click)


def follow(page, text):
    after(page, page.get_by_role("link", name=text).first.click)


def test_the_first_screen_answers_without_scrolling(open_page):
    page = open_page("/")
    assert "NVIDIA · 4× Rubin carries the most: 33,555 tokens/s across 256 conversations." in headline(page)
    assert (names(page), values(page)) == ([RUBIN, NVIDIA, GOOGLE, KRAI], ["33,555", "22,094", "21,068"])
    assert parameters(page) == {"model": "deepseek-v4_1-flash", "max_ttft": "400", "min_interactivity": "20"}
    box = page.locator(".first-screen").bounding_box()
    assert box["y"] + box["height"] <= 900
    for chart in ("frontier", "throughput", "ttft", "interactivity"):
        series = plotted(page, chart)
        assert [colour != "#ffffff" for colour in series[RUBIN]["marker"]["color"]] == [True] * 6 + [False] * 4
        assert set(series[KRAI]["marker"]["color"]) == {"#ffffff"}
        assert page.locator(f"[data-chart={chart}] .point").count() == 37 + 3  # every point, and three rings
    assert plotted(page)[RUBIN]["y"][5] == pytest.approx(33_555, abs=0.5)
    assert page.locator("[data-slot=points] tbody tr").count() == 37
    for fact in ("Retrieved 2026-12-25", "model-transcribed", "not checked against the official site"):
        expect(page.locator("[data-slot=sources]")).to_contain_text(fact)


def test_the_published_readings_appear_as_a_buyer_types(open_page):
    page = open_page("/")
    type_into(page, "First token within", "0.42s")
    assert (names(page)[0], values(page)[0]) == (NVIDIA, "35,185")
    assert "depends on where points were measured" in headline(page) and "440 ms" in headline(page)
    expect(page.get_by_role("textbox", name="First token within")).to_have_value("0.42s")

    type_into(page, "First token within", "400")
    choose(page, "Model", "gpt-oss-120b")
    assert "41,221 tokens/s across 140" in headline(page)
    expect(page.locator(".step")).to_contain_text("Allow 588 ms to get at least 948,369")
    choose(page, "Model", "deepseek-r1")
    assert "82,686 tokens/s across 512" in headline(page)
    choose(page, "percentile", "90")
    assert "131,440 tokens/s across 1,024" in headline(page)

    choose(page, "percentile", "95")
    choose(page, "Model", "kimi-k3")
    assert "The closest is NVIDIA · 48× Rubin, at 705 ms" in headline(page)
    assert len(plotted(page)) == 4
    type_into(page, "First token within", "")
    type_into(page, "Speed at least", "30")
    assert values(page) == ["16,172", "5,957", "5,897", "2,976"]
    expect(page.locator(".reading").first).to_contain_text("32 of 48 accelerators")
    expect(page.locator(".reading").last).to_contain_text("has none between 80 and 448")
    type_into(page, "Speed at least", "60")
    assert "across 192" in headline(page)
    choose(page, "Rank per", "accelerator")
    assert "293 tokens/s per accelerator across 193" in headline(page)
    assert plotted(page)["NVIDIA · 48× Rubin"]["y"][8] == pytest.approx(293.2, abs=0.1)


def test_a_click_applies_the_next_step_or_a_preset(open_page):
    page = open_page("/")
    follow(page, "Allow 440 ms")
    assert values(page)[0] == "53,782"
    expect(page.get_by_role("textbox", name="First token within")).to_have_value("440")

    follow(page, "Internal tool")
    expected = {"min_interactivity": "10", "rank_by": "accelerator", "availability": "Available"}
    assert parameters(page) == {"model": "deepseek-v4_1-flash"} | expected
    expect(page.get_by_role("checkbox", name="Preview")).not_to_be_checked()
    follow(page, "Power users")
    expect(page.locator(".reading").first).to_contain_text("Fastest measured: 397.2 tokens/s per user")
    expect(page.get_by_role("link", name="Power users")).to_have_attribute("aria-current", "true")


def test_a_bad_limit_is_explained_at_its_field_and_withholds_the_answer(open_page):
    page = open_page("/?model=deepseek-r1&max_ttft=400&ttft_percentile=42")
    expect(page.locator(".notice")).to_contain_text("ttft_percentile: “42” must be 50, 90, 95 or 99")
    type_into(page, "First token within", "soon")
    expect(fault_at(page, "First token within")).to_have_text("“soon” is not a number")
    assert (values(page), plotted(page), parameters(page)["max_ttft"]) == ([], {}, "400")
    type_into(page, "First token within", "1,500")
    expect(fault_at(page, "First token within")).to_be_empty()
    assert "across 2,048" in headline(page)


def test_an_empty_chart_says_why_and_offers_the_fix(open_page):
    page = open_page("/?model=llama3_1-8b")
    assert "hidden by your filters" in headline(page) and "unverified" in headline(page)
    expect(page.locator("[data-chart=frontier]")).to_contain_text("hidden by your filters")
    follow(page, "Show it")
    assert list(plotted(page)) == names(page) == ["Krai · 8× MI300X"]
    assert "(unverified)" in headline(page)
    expect(page.get_by_role("checkbox", name="Unverified (1)")).to_be_checked()


def test_each_further_filter_changes_chart_and_shortlist_alike(open_page):
    page = open_page("/?model=deepseek-v4_1-flash")
    open_menu(page, "More filters")
    for option, kept in {
        "Standardized (4)": {RUBIN, NVIDIA, GOOGLE, KRAI},
        "NVIDIA (2)": {RUBIN, NVIDIA},
        "GB300 (2)": {NVIDIA, GOOGLE},
        "8 (1)": {KRAI},
        "FP8/MXFP4 (1)": {RUBIN},
        "vLLM + Dynamo (3)": {RUBIN, NVIDIA, GOOGLE},
    }.items():
        box = page.get_by_role("checkbox", name=option, exact=True)
        after(page, box.check)
        assert set(names(page)) == set(plotted(page)) == set(plotted(page, "ttft")) == kept
        after(page, box.uncheck)


def test_status_and_availability_filters_on_the_demo(open_page, demo_site):
    page = open_page("/?model=Fable-70B", site=demo_site)
    expect(page.locator(".banner")).to_contain_text("fictional")
    assert len(names(page)) == len(plotted(page)) == 10
    expect(page.locator(".pager")).to_contain_text("1–10 of 12")
    follow(page, "Next")
    picked = names(page)[0]
    assert picked not in plotted(page)
    follow(page, "Draw in colour")
    assert picked in plotted(page)

    for label, count in (("Provisional", 6), ("Preview", 4), ("RDI", 2), ("Unverified", 4), ("Available", 0)):
        tick(page, label)
        assert set(names(page)) == set(plotted(page)) and len(names(page)) == count
    follow(page, "Show them")
    expect(page.locator(".pager")).to_contain_text("of 18")


def test_the_view_survives_reload_back_and_a_new_tab(open_page):
    page = open_page("/")
    colours = {name: trace["hoverlabel"]["bordercolor"] for name, trace in plotted(page).items()}
    follow(page, f"Hide {GOOGLE}")
    type_into(page, "First token within", "2s")
    open_menu(page, "Options")
    for option in ("Log speed axis", "Estimate between points"):
        tick(page, option)

    def state(tab):
        axis = tab.evaluate("document.querySelector('[data-chart=frontier] .js-plotly-plot').layout.xaxis.type")
        return parameters(tab), plotted(tab), tab.locator(".shortlist").inner_text(), axis

    before = state(page)
    assert before[3] == "log" and "interpolated (not official)" in before[2]
    del colours[GOOGLE]
    assert {name: trace["hoverlabel"]["bordercolor"] for name, trace in before[1].items()} == colours

    choose(page, "Model", "kimi-k3")
    assert "hide" not in parameters(page)
    after(page, page.go_back)
    assert state(page) == before
    page.reload()
    settled(page)
    assert state(page) == before
    assert state(open_page("/?" + urlsplit(page.url).query)) == before
    follow(page, f"Show {GOOGLE}")
    assert GOOGLE in plotted(page)


def test_hover_gives_the_four_figures_and_the_configuration(open_page):
    page = open_page("/?model=deepseek-r1&max_ttft=400&offline=true")
    expect(page.locator("[data-chart=frontier]")).to_contain_text("Offline 395,5")
    page.locator("[data-chart=frontier] .point").nth(5).hover(force=True)
    for text in ("82,686 tokens/s (21% of its peak)", "146.8 tokens/s per user", "P95 377 ms", "512 concurrent"):
        expect(page.locator("[data-chart=frontier] .hoverlayer")).to_contain_text(text)
    expect(page.locator("[data-chart=frontier] .hoverlayer")).to_contain_text("72 accelerators, NVFP4, disaggregated")


def test_a_limit_and_its_label_stand_at_the_limit_on_a_log_axis(open_page):
    page = open_page("/?model=kimi-k3&min_interactivity=50&x_scale=log")
    chart = page.locator("[data-chart=frontier] .plot")
    tick_box = chart.locator(".xtick").get_by_text("50", exact=True).bounding_box()
    label = chart.get_by_text("50 tokens/s floor").bounding_box()
    assert label["x"] == pytest.approx(tick_box["x"] + tick_box["width"] / 2, abs=8)


@pytest.mark.parametrize("demo", [False, True])
def test_no_row_or_option_is_hidden_in_a_box_that_scrolls(open_page, published_site, demo_site, demo):
    path = "/" if demo else "/?model=kimi-k3&min_interactivity=60&rank_by=accelerator"
    page = open_page(path, demo_site if demo else published_site, viewport={"width": 1366, "height": 700})
    open_menu(page, "More filters")
    clipped = """() => [...document.querySelectorAll("main *:not(.chart *, .visually-hidden, legend)")]
        .filter(one => getComputedStyle(one).overflowY !== "visible" && one.scrollHeight > one.clientHeight + 1)
        .map(one => one.className)"""
    assert page.evaluate(clipped) == []
    assert page.locator(".shortlist").bounding_box()["height"] > page.locator(".main-chart").bounding_box()["height"]


@pytest.mark.parametrize(
    ("rank_by", "title"), [("accelerator", "Tokens/s per accelerator"), ("kw", "Tokens/s per provisioned kW")]
)
def test_a_small_chart_holds_its_whole_axis_title(open_page, rank_by, title):
    chart = open_page(f"/?model=kimi-k3&rank_by={rank_by}").locator("[data-chart=throughput]")
    expect(chart.locator(".g-ytitle")).to_have_text(title)
    assert chart.locator(".g-ytitle").bounding_box()["y"] >= chart.bounding_box()["y"]


def test_names_from_files_stay_text(open_page, serve):
    name = "<b>x</b> $x_1$ %{x} <img src=x onerror=alert(1)>"
    page = open_page("/", site=serve(Site(to_table(curve("a", (50, 100), (30, 200), organization=name)))))
    assert names(page) == [f"{name} · 8× Unicorn"] and name in headline(page)
    page.locator("[data-chart=frontier] .point").first.hover(force=True)
    expect(page.locator("[data-chart=frontier] .hoverlayer")).to_contain_text(name)
