"""What a run leaves unsaid, so that it cannot be checked, and the columns in which a table would say it."""

from dashboard.analysis.compare.comparability import SPEED_BASIS
from dashboard.results.models import dataset_name
from dashboard.results.own import TABLE
from dashboard.results.point import Point
from dashboard.results.text import listed, plural


def unchecked(run: Point, promised: Point) -> str | None:
    if not (lacking := _lacking(run, promised)):
        return None
    columns = f" Add the {plural('column', len(lacking))} {listed(lacking)}." if run.source_format == TABLE else ""
    return f"Not checked, since your run does not state it: {listed(lacking.values())}.{columns}"


def columns_to_add(run: Point, promised: Point) -> str | None:
    """A clause with all that a table needs for a verdict, so that no refusal follows another."""
    needed = {} if run.source_kind == "mlperf" else {"source_kind": "mlperf"}
    needed |= {"dataset": dataset_name(promised.dataset)} if promised.dataset and not run.dataset else {}
    if run.source_format != TABLE or promised.source_kind != "mlperf" or not needed:
        return None
    columns = listed(f"{name} with “{value}”" for name, value in needed.items())
    values = {"interactivity_basis": f" (“{promised.interactivity_basis}”, if the speed is the client's own)"}
    further = listed(name + values.get(name, "") for name in _lacking(run, promised))
    also = f"; to have everything checked, also {further}" if further else ""
    add = f"add the {plural('column', len(needed))} {columns}"
    return f"if the MLPerf Endpoints client measured these figures on the contract's dataset, {add}{also}"


def _lacking(run: Point, promised: Point) -> dict[str, str]:
    """By column."""
    speeds = run.interactivity and promised.interactivity and SPEED_BASIS.of(promised)
    checks = (
        ("duration_s", "how long it lasted", True),
        ("input_tokens_mean", "the length of its prompts", promised.input_tokens_mean),
        ("output_tokens_mean", "the length of its replies", True),
        ("requests_failed", "whether requests failed", promised.requests_failed is not None),
        ("interactivity_basis", "how its speed per user was measured", speeds),
    )
    return {column: what for column, what, applies in checks if applies and getattr(run, column) is None}
