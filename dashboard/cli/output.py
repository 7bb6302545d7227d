"""Where a command's data goes: to standard output, or to a file."""

import os
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from dashboard.results.files import write_atomically
from dashboard.results.text import listed

_WIDTH_WHEN_PIPED = 240

format_option = click.option(
    "--format", "output_format", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)
output_option = partial(click.option, "-o", "--output", type=click.Path(dir_okay=False, path_type=Path))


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


def write_file(output: Path, content: bytes) -> None:
    # Replacing a file asks only for leave to write in its folder.
    if os.access(output, os.F_OK) and not os.access(output, os.W_OK):
        raise click.ClickException(f"{output}: cannot be written: it is read-only")
    try:
        write_atomically(output, content)
    except OSError as error:
        kept = " The file that was there is unchanged." if os.path.isfile(output) else ""  # noqa: PTH113 (never raises)
        raise click.ClickException(f"{output}: cannot be written: {error.strerror}.{kept}") from error


def ending_of(output: Path, extensions: Collection[str], condition: str = "") -> str:
    """The output's extension, which must be one of these."""
    if (extension := output.suffix.lower()[1:]) not in extensions:
        cause = f"{condition}the name must end in {listed((f'.{one}' for one in extensions), 'or')}"
        raise click.BadParameter(f"{output.name}: {cause}", param_hint="--output")
    return extension
