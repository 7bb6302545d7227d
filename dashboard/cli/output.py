"""Data on standard output."""

from collections.abc import Iterable, Sequence

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

_WIDTH_WHEN_PIPED = 240

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
)


def print_data(content: str | bytes) -> None:
    """As UTF-8, whatever the terminal's encoding."""
    data = content.encode() if isinstance(content, str) else content
    click.echo(data, nl=not data.endswith(b"\n"))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, figures: Sequence[int] = ()) -> None:
    """`figures` are the columns to align right."""
    columns = (
        Column(Text(title), justify="right" if index in figures else "left", overflow="fold")
        for index, title in enumerate(header)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console()
    (console if console.is_terminal else Console(width=_WIDTH_WHEN_PIPED)).print(table)
