"""A chart as a Plotly figure that stands alone, without the page's style sheet, shortlist or callbacks."""

import textwrap

import plotly.graph_objects as go

from dashboard.charts.plotly import figure, literal
from dashboard.charts.spec import Caption, ChartSpec
from dashboard.charts.style import GREY

_WIDTH, _PLOT_HEIGHT = 960, 440
_LINE_PX, _LINE_CHARACTERS = 15, 160
_LEGEND_ROW_PX = 20


def standalone_figure(spec: ChartSpec, caption: Caption) -> go.Figure:
    # Shapes and notes stand at shares of the plot, so the axes stay fixed: `zoom` shows a part.
    drawn = go.Figure(figure(spec._replace(handle=None, others=(), zoomable=False)))
    drawn.update_traces(showlegend=False)
    for one in spec.series:
        name = literal(one.legend_label + (f" ({one.standing})" if one.standing else ""))
        drawn.add_scatter(
            x=[None], mode="markers", name=name, marker={"color": one.style.colour, "symbol": one.style.marker}
        )
    if spec.others:
        x, y = zip(*spec.others, strict=True)
        grey = {"color": GREY, "size": 4, "opacity": 0.45}
        drawn.add_scatter(x=x, y=y, mode="markers", marker=grey, name="Other curves", hoverinfo="skip")

    faded = f"Faded: {spec.faded_means}." if spec.faded_means else ""
    paragraphs = [" ".join([faded, *spec.remarks]).strip(), *caption.footnote]
    lines = [literal(line) for text in paragraphs for line in textwrap.wrap(text, _LINE_CHARACTERS)]
    subtitle = [literal(line) for line in textwrap.wrap(caption.subtitle, _LINE_CHARACTERS - 30)]
    legend_px = 56 + _LEGEND_ROW_PX * (len(spec.series) // 2 + 1)
    top, bottom = 64 + _LINE_PX * len(subtitle), legend_px + _LINE_PX * (len(lines) + 1)
    below = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "xanchor": "left", "yanchor": "top"}
    drawn.add_annotation(
        text="<br>".join(lines), yshift=-legend_px, align="left", showarrow=False, font_size=10, **below
    )
    drawn.update_layout(
        template="plotly_white",
        title={"text": literal(caption.title), "subtitle": {"text": "<br>".join(subtitle)}, "x": 0, "xref": "paper"},
        showlegend=True,
        legend={"orientation": "h", "y": -56 / _PLOT_HEIGHT, "yanchor": "top", "itemclick": False},
        paper_bgcolor="white",
        width=_WIDTH,
        height=top + _PLOT_HEIGHT + bottom,
        margin={"t": top, "b": bottom},
    )
    return drawn
