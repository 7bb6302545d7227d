import click

from dashboard.analysis.ranking import wording
from dashboard.cli.output import format_option, print_data, print_table
from dashboard.cli.sources import Sources, with_sources
from dashboard.exports.payloads import points_json
from dashboard.results.metrics import amount, speed
from dashboard.results.table import PUBLIC_COLUMNS, public_rows, to_points
from dashboard.results.text import to_csv


@click.command()
@format_option
@with_sources
def command(sources: Sources, output_format: str) -> None:
    """List every measured point, unfiltered."""
    results = sources.results
    if output_format == "json":
        print_data(points_json(to_points(results.table), sources.problems))
    elif output_format == "csv":
        print_data(to_csv(PUBLIC_COLUMNS, public_rows(to_points(results.table))))
    else:
        rows = (
            (
                *(model, curve.label, point.status, f"{point.concurrency:,}", amount(point.system_tps)),
                speed(point.interactivity) if point.interactivity else "not reported",
                wording.ttft(point, 95),
            )
            for model in sorted(results.curve_counts)
            for curve in results.of_model(model).curves
            for point in curve.points
        )
        header = ("Model", "System", "Status", "Concurrency", "Tokens/s", "Tokens/s per user", "First token")
        print_table(header, rows, figures=(3, 4, 5, 6))
