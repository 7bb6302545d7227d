"""Small pieces that several pages use."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.curves import Curve
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.reading import Reading
from dashboard.charts.style import GREY, style_of
from dashboard.results.metrics import THROUGHPUT
from dashboard.web.components.glossary import TERMS
from dashboard.web.markup import Children, Html, tag, to_html
from dashboard.web.visit import Visit


def attrs(**attributes: object) -> dict[str, Any]:
    """`aria_label="x"` as the `aria-label` keyword that Dash wants."""
    return {name.replace("_", "-"): value for name, value in attributes.items() if value is not None}


def help_tip(term: str) -> Component:
    name, meaning = TERMS[term]
    return html.Button("?", type="button", className="tip", **attrs(aria_label=f"{name}: {meaning}", data_tip=meaning))


def swatch(curve: Curve, *, in_colour: bool = True) -> Component:
    style = style_of(curve)
    look = f"marker-{style.marker} line-{style.line}" if in_colour else "marker-dot"
    return html.Span(className=f"swatch {look}", style={"color": style.colour if in_colour else GREY})


def curve_name(visit: Visit, curve: Curve, *, in_colour: bool = True) -> list[Component]:
    """Marker, label linked to the curve's page, and whatever is short of verified and Available."""
    words = (
        ["yours", *wording.qualifiers(curve)] if curve.is_own and not curve.is_load_test else wording.qualifiers(curve)
    )
    return [
        swatch(curve, in_colour=in_colour),
        html.A(curve.label, href=visit.curve_link(curve), className="curve-name"),
        *(html.Span(word, className="tag") for word in words),
    ]


def ranked_figure(answer: Answer, reading: Reading, *, short: bool = False) -> Children:
    """The value of a reading that meets the limits, in bold; its throughput if it cannot be ranked."""
    assert reading.point
    metric = answer.metric if reading.value else THROUGHPUT
    number = html.Strong(metric.write(reading.value or reading.point.system_tps))
    return [
        reading.at_least and "at least ",
        number,
        " ",
        metric.unit.replace("accelerator", "accel.") if short else metric.unit,
    ]


def ranked_heading(answer: Answer) -> list[str]:
    """A table of points has a column for the ranked value, unless that is the throughput beside it."""
    unit = answer.metric.unit
    return [] if answer.ranking.is_throughput else [unit[0].upper() + unit[1:]]


def offers(visit: Visit, reading: Reading, className: str = "") -> list[Component]:
    """The reading's next steps, each a link that takes it."""
    return [
        action(
            visit,
            wording.offer(reading, step, visit.query),
            f"step {n} {reading.curve.id}",
            className=className,
            **step.changes,
        )
        for n, step in enumerate(wording.steps(reading))
    ]


def fix(visit: Visit, text: str, **changes: Any) -> Component:
    """The one click that a headline offers."""
    return action(visit, text, "fix", className="fix", **changes)


def hint(text: Children) -> Component:
    return html.P(text, className="hint")


def panel_head(title: str, term: str | None = None, *tools: Children) -> Component:
    """A section's title, with the help tip of a term and controls at the far end."""
    return html.Div([html.H2(title), help_tip(term) if term else None, *tools], className="panel-head")


def block(title: str, *content: Children, className: str = "", **props: Any) -> Component:
    """A section below the first screen."""
    return html.Section([html.H2(title), *content], className=f"block {className}", disable_n_clicks=True, **props)


def action(
    visit: Visit, text: Children, key: str, *, className: str = "", label: str | None = None, **changes: Any
) -> Component:
    """A link that changes this view. `key` lets the keyboard's focus find it again after the redraw."""
    return html.A(
        text, href=visit.link(**changes), className=className or None, **attrs(data_key=key, aria_label=label)
    )


def warning(text: Children) -> Component:
    return html.P(text, className="caution")


def table(
    caption: str,
    header: Sequence[Children],
    rows: Iterable[Sequence[Children]],
    *,
    figures: Collection[int] = (),
    row_classes: Sequence[str | None] = (),
) -> Children:
    """A read-only table, which scrolls sideways on a phone. `figures` are the columns to align right."""

    def cells(row: Sequence[Children], name: str, scope: str) -> str:
        return "".join(
            tag(
                "th" if index == 0 else name,
                to_html(cell),
                {
                    "scope": scope if index == 0 or name == "th" else None,
                    "class": "figure-cell" if index in figures else None,
                },
            )
            for index, cell in enumerate(row)
        )

    body = "".join(
        tag("tr", cells(row, "td", "row"), {"class": row_classes[index] if row_classes else None})
        for index, row in enumerate(rows)
    )
    parts = (
        tag("caption", to_html(caption), {"class": "visually-hidden"}),
        tag("thead", tag("tr", cells(header, "th", "col"))),
        tag("tbody", body),
    )
    whole = tag("table", "".join(parts), {"class": "figures"})
    return Html(whole, className="table-frame", role="region", tabIndex=0, **attrs(aria_label=caption))
