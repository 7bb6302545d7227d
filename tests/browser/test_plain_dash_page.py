"""A page written as Dash's own manual has it works here, within our header and content security policy."""

import dash
import dash_bootstrap_components as dbc
import plotly.graph_objects as go
import pytest
from dash import Input, Output, callback, clientside_callback, dcc, html
from playwright.sync_api import expect

from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.web.components.controls import text_field
from dashboard.web.components.frame import with_frame
from dashboard.web.page import Page
from dashboard.web.site import Site, current_site
from tests.browser.driver import after


def layout(**parameters):
    body = [
        html.H1("Peaks"),
        dcc.Dropdown(["deepseek-r1", "kimi-k3"], parameters.get("model"), id="which"),
        dcc.Slider(1, 5, 1, value=2, id="how-many"),
        dcc.Graph(id="peaks"),
        html.P(id="echo"),
        dcc.Link("To the guide", href="/guide"),
    ]
    return dbc.Card(dbc.CardBody(body))


@pytest.fixture
def site(serve, published_site):
    dash.register_page("peaks", path="/peaks", name="Peaks", order=9, layout=layout)
    slots = {"card": lambda visit: dbc.Card([dbc.Badge(f"{visit.query.max_ttft:g} ms"), dcc.Markdown("**bold**")])}
    ours = Page(
        "/card", "Card", lambda visit, at: [text_field(visit, "max_ttft", "Limit"), at.place("card")], slots=slots
    )
    dash.register_page("card", path="/card", page=with_frame(ours))

    @callback(Output("peaks", "figure"), Input("which", "value"), Input("how-many", "value"))
    def draw(model, count):
        table = current_site().results.table
        points = table[table["model"] == model].nlargest(count, "system_tps")
        return go.Figure(go.Scatter(x=points["concurrency"].tolist(), y=points["system_tps"].tolist(), mode="markers"))

    clientside_callback("count => `${count} points`", Output("echo", "children"), Input("how-many", "value"))
    yield serve(Site(BUNDLED_CATALOG))
    del dash.page_registry["peaks"], dash.page_registry["card"]


def test_a_card_a_dropdown_a_slider_and_a_graph_work_with_an_ordinary_callback(open_page, site):
    page = open_page("/?model=deepseek-r1", site)
    after(page, page.get_by_role("link", name="Peaks").click)

    def highest():
        return page.locator("#peaks .js-plotly-plot").evaluate("plot => Math.round(plot.data[0].y[0])")

    expect(page.locator(".card #peaks .point")).to_have_count(2)
    first = highest()
    after(page, lambda: page.get_by_role("slider").press("ArrowRight"))
    expect(page.locator("#peaks .point")).to_have_count(3)
    expect(page.locator("#echo")).to_have_text("3 points")
    page.locator("#which").click()
    after(page, page.get_by_role("option", name="kimi-k3").click)
    assert 390_000 < first < 400_000 and highest() < 100_000
    after(page, page.get_by_role("link", name="To the guide").click)
    assert page.title().startswith("Guide")
    assert "<h1>Peaks</h1>" in page.request.get(f"{site}/peaks").text()


def test_any_component_works_in_a_slot(open_page, site):
    page = open_page("/card?max_ttft=400", site)
    after(page, lambda: page.get_by_role("textbox", name="Limit").fill("0.5s"))
    expect(page.locator(".card .badge")).to_have_text("500 ms")
    expect(page.locator(".card strong")).to_have_text("bold")
