import dash_bootstrap_components as dbc
import pytest
from dash import dcc, html

from dashboard.web.markup import Html, to_dash_json


@pytest.mark.parametrize("child", [dbc.Card("x"), dcc.Dropdown(), html.Button("x", id="press")])
def test_html_raises_on_what_would_not_work_in_it(child):
    with pytest.raises(TypeError, match=type(child).__name__):
        Html(html.Ul([html.Li(child)]))


def test_html_keeps_text_as_text_and_drops_a_script_address():
    markup = Html(html.A(["<b>", 7, None, False], href="javascript:alert(1)", title='"x"')).markup
    assert markup == '<a title="&#34;x&#34;">&lt;b&gt;7</a>'


def test_lists_are_flattened_for_dash_and_the_components_stay_as_they_are():
    row = html.P(["a", [False, ["b", None]], 0])
    assert to_dash_json([[row]])[0]["props"]["children"] == ["a", "b", 0]
    assert row.children[1] == [False, ["b", None]]
