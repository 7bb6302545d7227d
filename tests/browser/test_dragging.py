"""Limits that are dragged, and zooming."""

import re

import pytest

from tests.browser.driver import PHONE, after, open_menu, plotted
from tests.browser.test_explore import choose, follow, headline, parameters, type_into, values


def place(page, chart, across, up):
    area = page.locator(f'#page [data-chart="{chart}"] .nsewdrag')
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def handle_at(page, chart, axis):
    plot = page.locator(f'#page [data-chart="{chart}"] .js-plotly-plot')
    return plot.evaluate(f"plot => plot.layout.shapes[0].{axis}0")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    after(page, page.mouse.up)


def drag_limit(page, chart, axis, to):
    ends = [(share, 0.5) if axis == "x" else (0.5, share) for share in (handle_at(page, chart, axis), to)]
    drag(page, *(place(page, chart, *end) for end in ends))


@pytest.mark.parametrize(
    ("query", "chart", "axis", "to", "name", "label", "value"),
    [
        ("", "frontier", "x", 0.457, "min_interactivity", "Speed at least", "200"),
        ("", "ttft", "y", 0.7, "max_ttft", "First token within", "5000"),
        ("&x_axis=ttft", "frontier", "x", 0.407, "max_ttft", "First token within", "1000"),
    ],
)
def test_a_dragged_limit_gives_the_answer_that_typing_it_gives(open_page, query, chart, axis, to, name, label, value):
    page = open_page(f"/?max_ttft=400&min_interactivity=20{query}")
    before = values(page)
    drag_limit(page, chart, axis, to)
    assert parameters(page)[name] == page.get_by_role("textbox", name=label).input_value() == value
    dragged = (headline(page), values(page), page.url, plotted(page))
    after(page, page.go_back)
    assert values(page) == before != dragged[1]
    type_into(page, label, value)
    assert (headline(page), values(page), page.url, plotted(page)) == dragged


def test_the_line_follows_the_pointer_and_can_be_dragged_off_and_on(open_page):
    page = open_page("/")
    resting = handle_at(page, "frontier", "x")
    page.mouse.move(*place(page, "frontier", resting, 0.5))
    page.mouse.down()
    page.mouse.move(*(pointer := place(page, "frontier", 0.3, 0.4)), steps=3)
    line = page.locator('#page [data-chart="frontier"] .layer-above .shape-group > path').bounding_box()
    assert line["x"] == pytest.approx(pointer[0], abs=3)
    page.mouse.move(*place(page, "frontier", resting + 0.002, 0.3), steps=3)
    after(page, page.mouse.up)
    assert handle_at(page, "frontier", "x") == resting
    drag_limit(page, "frontier", "x", -0.03)
    assert "min_interactivity" not in parameters(page)
    drag_limit(page, "frontier", "x", 0.229)
    assert parameters(page)["min_interactivity"] == "100"


def test_a_zoom_outlasts_a_new_limit_but_not_a_new_axis_or_page_and_has_a_reset(open_page):
    page = open_page("/?max_ttft=400&min_interactivity=195")

    def zoom():
        drag(page, place(page, "frontier", 0.1, 0.45), place(page, "frontier", 0.35, 0.05))
        return page.locator('#page [data-chart="frontier"] .point:visible').count()

    assert zoom() == 8
    type_into(page, "Speed at least", "100")
    assert "zoom" in parameters(page)
    follow(page, "Reset zoom")
    assert "zoom" not in parameters(page) and len(plotted(page)) == 4
    for leave in (lambda: choose(page, "Rank per", "accelerator"), lambda: follow(page, "NVIDIA · 4× Rubin")):
        zoom()
        assert "zoom" in parameters(page)
        leave()
        assert "zoom" not in parameters(page)


def test_a_phone_zooms_to_a_curve_from_the_options(open_page):
    page = open_page("/?model=qwen3.6-35b-a3b", viewport=PHONE, user_agent="Mobile", has_touch=True)
    assert (
        page.locator('#page [data-chart="frontier"] .js-plotly-plot').evaluate("plot => plot.layout.dragmode") is False
    )
    choice = open_menu(page, "Options").get_by_label("Zoom to")
    after(page, lambda: choice.select_option(label="Intel · 2× Xeon 6980P"))
    assert [name for name, trace in plotted(page).items() if trace["x"]] == ["Intel · 2× Xeon 6980P"]
    after(page, lambda: choice.select_option(label="Everything"))
    assert all(trace["x"] for trace in plotted(page).values())


def test_the_whole_reply_is_a_limit_under_more_and_stays_in_sight(open_page):
    page = open_page("/?model=deepseek-r1")
    open_menu(page, re.compile("^More$"))
    type_into(page, "Whole reply within", "90s")
    assert "82,686 tokens/s across 512" in headline(page) and "whole-reply limit holds it back" in headline(page)
    assert page.locator(".more-limits summary").inner_text() == "Reply ≤ 90 s"
