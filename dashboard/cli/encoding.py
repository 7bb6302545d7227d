"""The --encoding option, and the reading of a table's file under it."""

import shlex
from pathlib import Path

import click

from dashboard.readers.documents import Unreadable
from dashboard.readers.quotas import MAX_TABLE_BYTES
from dashboard.readers.tables.code_pages import Encodings
from dashboard.results.text import printable

_ENCODINGS = "dashboard.encodings"


def _keep_encodings(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> None:
    try:
        context.meta[_ENCODINGS] = Encodings.parse(texts)
    except ValueError as error:
        raise click.BadParameter(printable(str(error))) from error


encoding_option = click.option(
    "--encoding",
    multiple=True,
    expose_value=False,
    callback=_keep_encodings,
    metavar="[FILE=]NAME",
    help="The encoding of that table, or of all that are not in Unicode, such as cp1250 or mac-roman. Repeatable.",
)


def given_encodings() -> Encodings:
    encodings: Encodings = click.get_current_context().meta.setdefault(_ENCODINGS, Encodings())
    return encodings


def tell_guesses() -> None:
    """A guess is no problem, and does not fail --strict: it is right for most files."""
    for file in given_encodings().take_guesses():
        flag = shlex.quote(f"{printable(file.name)}=NAME")
        click.echo(f"{file} If that is wrong, add --encoding {flag}", err=True)


def table_bytes(path: Path, *, priced: bool) -> bytes:
    """No more than the reader needs to see that a file is too large."""
    try:
        with path.open("rb") as file:
            return given_encodings().in_unicode(file.read(MAX_TABLE_BYTES + 1), str(path), priced=priced)
    except OSError as error:
        raise click.ClickException(f"{path}: {error.strerror}") from error
    except Unreadable as error:
        raise click.ClickException(f"{path}: {error}") from error
