"""The Python API, as the manual shows it."""

import re
from pathlib import Path

import plotly.graph_objects as go
import pytest

import dashboard
from dashboard.exports.page_charts import LABELS


def test_the_notebook_example_runs():
    manual = (Path(__file__).parent.parent / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert round(names["shortlist"]["system_tps"][0]) == 82_686
    (ring,) = names["chart"].select_traces({"name": "readings"})
    assert [round(y) for y in ring.y] == [82_686]
    # 2,400 users at 512 a system, of 72 accelerators at $4.
    assert names["fleets"][["systems", "hourly_cost"]].values.tolist() == [[5, 1440]]


@pytest.mark.parametrize("chart", LABELS)
def test_every_exported_chart_is_a_figure_that_names_its_source(chart):
    figure = dashboard.figure(dashboard.load(), chart, model="kimi-k3", max_ttft=8000)
    assert isinstance(figure, go.Figure) and figure.layout.title.text
    assert "MLCommons" in figure.layout.annotations[-1].text


@pytest.mark.parametrize("wrong", [{"chart": "pie"}, {"max_tftt": 400}, {"model": "no-such-model"}])
def test_a_figure_names_the_keyword_at_fault(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        dashboard.figure(dashboard.load(), **wrong)
