"""The query's parameters as flags."""

import functools
from collections.abc import Callable
from typing import Any

import click

from dashboard.analysis.query.parameters import DEFAULTS, Query, QueryError, spell
from dashboard.analysis.query.selection import FILTERS
from dashboard.results.criteria import limit_parameters

Command = Callable[..., None]

READING_FLAGS = ("model", "round", "workload", *limit_parameters(), "rank_by", *FILTERS, "hide", "estimate", "fastest")


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def with_query(*names: str) -> Callable[[Command], Command]:
    """Give a command a flag for each of these parameters, and pass it `query` in their place."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**arguments: Any) -> None:
            try:
                query = Query.parse({name: arguments.pop(name) for name in names})
                command(query=query, **arguments)
            except QueryError as error:
                raise click.UsageError("\n".join(f"{flag(name)}: {why}" for name, why in error.problems)) from error

        decorated: Command = run
        for name in reversed(names):
            default, text = DEFAULTS[name], Query.model_fields[name].description
            if isinstance(default, bool):
                decorated = click.option(flag(name), is_flag=True, default=None, help=text)(decorated)
            else:
                text = f"{text} [default: {spell(default)}]" if default else text
                decorated = click.option(flag(name), metavar="VALUE", help=text)(decorated)
        return decorated

    return decorate
