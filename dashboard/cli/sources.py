"""The options that say which curves a command reads, and the reading itself."""

import functools
import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import pandas as pd

from dashboard.analysis.curves import Results
from dashboard.cli.encoding import encoding_option, given_encodings, tell_guesses
from dashboard.readers.catalog import read_catalog
from dashboard.readers.loader import Loaded, read_paths
from dashboard.readers.saved import catalog_path, named_catalog
from dashboard.readers.tables.choices import ANY_UNIT, ColumnChoice, Dialogue, UnclearTable
from dashboard.results.catalog import CatalogError, is_csv
from dashboard.results.files import write_atomically
from dashboard.results.models import one_spelling_each
from dashboard.results.own import as_own
from dashboard.results.point import Aside, Problem
from dashboard.results.table import to_table
from dashboard.results.text import counted, listed, printable

if TYPE_CHECKING:
    from rich.progress import Progress

_CURVES_WORTH_A_PROGRESS_BAR = 20
_QUESTIONS_SHOWN = 3
_CHOICES = "dashboard.columns"

strict_option = click.option("--strict", is_flag=True, help="Fail if anything could not be read.")


def _keep_choices(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> None:
    try:
        context.meta[_CHOICES] = tuple(map(ColumnChoice.parse, texts))
    except ValueError as error:
        raise click.BadParameter(printable(str(error))) from error


# `read_or_fail` finds its values in the context, for every table that the command reads.
column_option = click.option(
    "--column",
    multiple=True,
    expose_value=False,
    callback=_keep_choices,
    metavar="NAME=HEADER",
    help="Say what a table's column holds. NAME may end in a unit, as in ttft_p95_s=Wait. Repeatable.",
)


@dataclass(frozen=True)
class Sources:
    catalog: Path | None
    own: pd.DataFrame
    problems: list[Problem]
    follows_saved: bool = False  # no catalogue was named or left out

    @functools.cached_property
    def results(self) -> Results:
        return Results(published_in(self.catalog)).with_own(self.own)


def with_sources(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command PATH…, --catalog, --no-published, --column, --encoding and --strict, and pass it `sources`."""

    @click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
    @click.option(
        "--catalog",
        type=click.Path(path_type=Path),
        help="Use this catalogue, not your saved results or the bundled one.",
    )
    @click.option("--no-published", is_flag=True, help="Show only the curves at PATH.")
    @column_option
    @encoding_option
    @strict_option
    @functools.wraps(command)
    def run(paths: tuple[Path, ...], catalog: Path | None, no_published: bool, strict: bool, **rest: Any) -> None:
        if no_published and not paths:
            raise click.UsageError("--no-published needs a PATH to read instead.")
        # `serve --demo` reads no catalogue.
        chosen = None if no_published or rest.get("demo") else catalog_in_use(catalog)
        points, problems = read_or_fail(paths, strict) if paths else Loaded([], [])
        # As on the page, a curve's ID comes from what its files say.
        own, respelled = one_spelling_each(as_own(points))
        tell_problems(respelled)
        follows_saved = chosen is not None and not named_catalog(catalog)
        command(sources=Sources(chosen, to_table(own), [*problems, *respelled], follows_saved), **rest)

    return run


def catalog_in_use(chosen: Path | None) -> Path:
    return catalog_path(chosen, lambda text: click.echo(printable(text), err=True))


def catalog_to_rewrite(path: Path) -> pd.DataFrame:
    """A wrong guess at its encoding could not be undone afterwards, so a copy is kept. Raises CatalogError."""
    table, file = read_catalog(path, given_encodings()), given_encodings().files.get(str(path))
    tell_guesses()
    if file and not file.stated:
        copy = path.with_name(f"{path.stem}.as-saved{path.suffix}")
        try:
            write_atomically(copy, file.content)
        except OSError as error:
            raise CatalogError(f"{copy.name}: {error.strerror}") from error
        click.echo(f"{path} is written in UTF-8. To try another encoding, put {copy.name} back in its place.", err=True)
    return table


def published_in(catalog: Path | None) -> pd.DataFrame:
    try:
        return read_catalog(catalog, given_encodings()) if catalog else to_table([])
    except CatalogError as error:
        raise click.ClickException(str(error)) from error
    finally:
        tell_guesses()


def catalog_name(context: click.Context, option: click.Parameter, catalog: Path | None) -> Path | None:
    try:
        if catalog:
            is_csv(catalog)
    except CatalogError as error:
        raise click.BadParameter(str(error), param_hint="--catalog") from error
    return catalog


written_catalog_option = click.option(
    "--catalog", required=True, type=click.Path(path_type=Path), callback=catalog_name, help="A .parquet or .csv file."
)


def progress_bar() -> "Progress":
    # Imported here, so that a server starts without them.
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def read_or_fail(paths: Iterable[Path], strict: bool) -> Loaded:
    """Read with a progress bar, and tell of every problem on standard error."""
    dialogue = Dialogue(click.get_current_context().meta.get(_CHOICES, ()), encodings=given_encodings())
    with progress_bar() as bar:
        task = bar.add_task("Reading curves", visible=False)

        def advance(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total, visible=total >= _CURVES_WORTH_A_PROGRESS_BAR)

        loaded = read_paths(paths, advance, dialogue)
    for choice in dialogue.unmatched():
        loaded.problems.append(Problem(f"--column {choice.name}", f'no table has the header "{choice.header}"'))
    tell_problems(loaded.problems, strict, dialogue.questions)
    if not loaded.points:
        raise click.ClickException("no curve could be read.")
    return loaded


def tell_problems(problems: list[Problem], strict: bool = False, questions: Sequence[UnclearTable] = ()) -> None:
    tell_guesses()
    for problem in problems:
        click.echo(printable(str(problem)), err=True)
    for question in questions[:_QUESTIONS_SHOWN]:
        click.echo(_asking(question), err=True)
    if strict and (count := sum(not isinstance(problem, Aside) for problem in problems)):
        raise click.ClickException(f"{counted(count, 'problem')}, and --strict is set.")


def _asking(question: UnclearTable) -> str:
    """A line for each column, since a table may be far wider than a terminal, and then the flags to add."""
    known = {choice.header: str(choice).partition("=")[0] for choice in question.understood}
    table = [["Header", "Read as", "First rows"]]
    for place, label in enumerate(question.labels):
        table.append([label, known.get(label, "?"), " | ".join(row[place] for row in question.rows)])
    widths = [max(len(row[place]) for row in table) for place in (0, 1)]
    lines = [f"  {header:{widths[0]}}  {name:{widths[1]}}  {cells}" for header, name, cells in table]
    guesses = question.guesses or [ColumnChoice("NAME", "HEADER")]
    flags = " ".join(f"--column {shlex.quote(str(choice))}" for choice in guesses)
    blanks = [word for word in ("NAME", "HEADER", "NUMBER") if any(word in choice[:2] for choice in guesses)]
    blanks += [f"{ANY_UNIT} (such as s or ms)"] if f"_{ANY_UNIT}=" in flags else []
    advice = f"Add this, with your own {listed(blanks)}:" if blanks else "If our guess is right, add:"
    if question.systems:
        lines.append(f"These are {question.systems[0]}'s. The flags hold for {listed(question.systems[1:])} too.")
    return "\n".join(["", f"{printable(question.path)} begins:", *lines, advice, f"  {flags}", ""])
