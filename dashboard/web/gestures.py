"""What the pointer does on a chart: a click, a dragged limit or a zoom. Each becomes a link to go to."""

from typing import Any

from dash import ctx, set_props
from dash.exceptions import PreventUpdate
from pydantic import BaseModel, FiniteFloat, TypeAdapter

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.zoom import zoom_to
from dashboard.charts.axes import round_value_at
from dashboard.charts.spec import ChartSpec
from dashboard.web.page import Filler
from dashboard.web.view import shown_page_and_visit

_NUMBERS = TypeAdapter(dict[str, FiniteFloat])


class _ClickedPoint(BaseModel):
    customdata: str = ""  # the ID of its curve


class _Click(BaseModel):
    points: list[_ClickedPoint] = []
    xvals: list[float] = []
    yvals: list[float] = []


class _Drag(BaseModel):
    chart: str
    screen: str
    relayout: dict[str, Any]  # what Plotly has changed


def follow_click(clicks: list[Any], view: object, stores: list[Any]) -> dict[str, Any]:
    """A click on a point opens its curve, unless the page gives that chart's clicks another meaning."""
    if not (ctx.triggered_id and ctx.triggered[0]["value"]):
        raise PreventUpdate
    click, (page, visit) = _Click.model_validate(ctx.triggered[0]["value"]), shown_page_and_visit(view, stores)
    if (link_at := page.clicks.get(ctx.triggered_id["chart"])) and click.xvals and click.yvals:
        return {"href": link_at(visit, click.xvals[0], click.yvals[0])}
    if click.points and not page.embeddable and (curve := visit.results.curve(click.points[0].customdata)):
        # On a touch screen, a tap is the only way to see a point's figures.
        return {"href": visit.curve_link(curve), "mouse_only": True}
    raise PreventUpdate


def follow_drag(dragged: object, view: object, stores: list[Any]) -> dict[str, Any]:
    drag, (page, visit) = _Drag.model_validate(dragged), shown_page_and_visit(view, stores)
    if drag.chart not in page.charts:
        raise PreventUpdate
    spec = page.charts[drag.chart](visit)
    asked = _moved_limit(spec, drag.relayout) | _zoom(spec, drag.relayout)
    query, problems = Query.read(asked)
    changes = {name: getattr(query, name) for name in asked if getattr(query, name) != getattr(visit.query, name)}
    if problems or not changes:
        # No new answer will come to put the line or the axes back.
        set_props({"chart": drag.chart, "screen": drag.screen}, {"figure": Filler(page, visit).chart(drag.chart)})
        raise PreventUpdate
    return {"href": visit.link(**changes, page=1)}


def _moved_limit(spec: ChartSpec, relayout: dict[str, Any]) -> dict[str, float | None]:
    """Dragged off the lenient end of its axis, a limit is cleared."""
    handle = spec.handle
    if not handle or (key := f"shapes[0].{handle.axis}0") not in relayout:
        return {}
    share = _NUMBERS.validate_python({key: relayout[key]})[key]
    cleared = (share <= 0 if handle.is_floor else share >= 1) and not spec.zoomed
    value = round_value_at(getattr(spec, handle.axis), min(max(share, 0), 1))
    return {handle.parameter: None if cleared else value or None}


def _zoom(spec: ChartSpec, relayout: dict[str, Any]) -> dict[str, str | None]:
    if not spec.zoomable:
        return {}
    if "xaxis.autorange" in relayout:  # a double click
        return {"zoom": None}
    ranges = _NUMBERS.validate_python({key: value for key, value in relayout.items() if "axis.range[" in key})
    ends: list[float] = []
    for name, axis in (("x", spec.x), ("y", spec.y)):
        for index, end in enumerate((axis.low, axis.high)):
            moved = ranges.get(f"{name}axis.range[{index}]")
            ends.append(end if moved is None else max(0, 10 ** min(moved, 15) if axis.log else moved))
    return {"zoom": str(zoom_to(*ends))} if ranges else {}
