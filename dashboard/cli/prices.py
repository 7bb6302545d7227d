"""The --prices option."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from dashboard.analysis.query.rates import NO_RATES
from dashboard.cli.encoding import table_bytes
from dashboard.cli.sources import Sources, tell_problems
from dashboard.exports.spreadsheet.plan_files import load_prices
from dashboard.results.point import Problem

PRICES_HELP = (
    "Your quotes: a table with system_id or curve_id, price and per (system-hour, accelerator-hour or purchase)."
)


def with_prices(command: Callable[..., None]) -> Callable[..., None]:
    """Below `with_sources`: give a command --prices FILE, and pass it `rates` in its place."""

    @click.option("--prices", type=click.Path(path_type=Path), metavar="FILE", help=PRICES_HELP)
    @functools.wraps(command)
    def run(sources: Sources, prices: Path | None, **rest: Any) -> None:
        rates = NO_RATES
        if prices:
            rates, problems = load_prices(table_bytes(prices, priced=True), str(prices), sources.results)
            sources = with_problems(sources, problems)
            if not rates.quotes:
                raise click.ClickException("no price could be read.")
        command(sources=sources, rates=rates, **rest)

    return run


def with_problems(sources: Sources, problems: list[Problem]) -> Sources:
    """Tell of more problems, under --strict as for the curves."""
    tell_problems(problems, click.get_current_context().params["strict"])
    return replace(sources, problems=[*sources.problems, *problems]) if problems else sources
