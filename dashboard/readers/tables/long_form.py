"""A table with a row for each figure, under "metric" and "value", as databases and trackers export it."""

from dashboard.readers import quotas
from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.curve_columns import matcher
from dashboard.readers.tables.grids import GridCell
from dashboard.readers.tables.headers import words
from dashboard.readers.tables.reader import cell_text

_ROLES = {
    **dict.fromkeys(("metric", "metric name", "measure", "variable"), "metric"),
    **dict.fromkeys(("statistic", "stat", "percentile"), "statistic"),
    **dict.fromkeys(("unit", "units"), "unit"),
    **dict.fromkeys(("value", "metric value"), "value"),
}
_PARTS = ("metric", "statistic", "unit")


def widened(block: TableBlock) -> TableBlock:
    """With a column for each metric. Rows that agree in every other column are one run, until a metric repeats."""
    places = {_ROLES[name]: at for at, cell in enumerate(block.cells) if (name := " ".join(words(str(cell)))) in _ROLES}
    if block.complete or not {"metric", "value"} <= places.keys():
        return block
    kept = [place for place in range(len(block.cells)) if place not in places.values()]
    runs: list[tuple[int, list[GridCell], dict[str, GridCell]]] = []
    latest: dict[tuple[GridCell, ...], dict[str, GridCell]] = {}
    for number, written in block.lines:
        cells = [*written, *[""] * (len(block.cells) - len(written))]
        metric, statistic, unit = (cell_text(cells[places[role]]) if role in places else "" for role in _PARTS)
        if metric == "":
            continue
        header, key = f"{metric} {statistic}".strip() + (f" ({unit})" if unit else ""), [cells[at] for at in kept]
        if header in latest.get(tuple(key), (header,)):
            runs.append((number, key, {}))
            latest[tuple(key)] = runs[-1][2]
        latest[tuple(key)][header] = cells[places["value"]]
    metrics = list(dict.fromkeys(header for _, _, figures in runs for header in figures))
    if len(kept) + len(metrics) > quotas.MAX_COLUMNS:
        return block
    headers = [*(block.cells[place] for place in kept), *metrics]
    lines = [(number, [*key, *(figures.get(one, "") for one in metrics)]) for number, key, figures in runs]
    return block._replace(cells=headers, lines=lines, headings=matcher().headings(headers, []), above=())
