from collections.abc import Sequence
from pathlib import Path

import click

from dashboard.analysis import history as wording
from dashboard.cli.output import format_option, output_option, print_data, print_table, write_file
from dashboard.cli.sources import strict_option, tell_problems
from dashboard.readers.inference.rounds import read_notes, read_rounds
from dashboard.results import history
from dashboard.results.files import is_stream
from dashboard.results.history import HistoryError, InferenceResult, Round, View, history_json, read_history
from dashboard.results.metrics import amount
from dashboard.results.text import counted, printable, to_csv

_OF_THE_ROUND = ("round", "date", "date_basis", "candidates", "candidates_with_figure")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@click.option("--notes", type=click.Path(path_type=Path), help="A YAML file of caveats and dates for the rounds read.")
@output_option(help="Write the rounds to this JSON file, keeping the others that it holds.")
@click.option("--per-accelerator", is_flag=True, help="List each round's best per accelerator.")
@format_option
@strict_option
def command(
    paths: tuple[Path, ...],
    notes: Path | None,
    output: Path | None,
    per_accelerator: bool,
    output_format: str,
    strict: bool,
) -> None:
    """MLPerf Inference's best Llama 2 70B system per round.

    Each PATH is a checkout of inference_results_vX.Y, a folder of them, or a table of results.
    With none, this shows what the History page shows.
    """
    if notes and not paths:
        raise click.UsageError("--notes needs a PATH to read.")
    try:
        rounds = _read(paths, notes, strict) if paths else read_history(history.history_path())
        if output:
            _write(rounds, output)
        else:
            _print(rounds, history.PER_ACCELERATOR if per_accelerator else history.WHOLE_SYSTEM, output_format)
    except HistoryError as error:
        raise click.ClickException(str(error)) from error


def _read(paths: Sequence[Path], notes: Path | None, strict: bool) -> list[Round]:
    rounds, problems = read_rounds(paths, read_notes(notes) if notes else {})
    tell_problems(problems, strict)
    if not rounds:
        raise click.ClickException("no round could be read.")
    return rounds


def _write(rounds: list[Round], output: Path) -> None:
    held = read_history(output) if output.exists() and not is_stream(output) else []
    everything = history.merged(held, rounds)
    write_file(output, history_json(everything).encode())
    click.echo(f"{output}: {counted(len(rounds), 'round')} written, {len(everything) - len(rounds):,} kept.", err=True)


def _print(rounds: list[Round], view: View, output_format: str) -> None:
    if output_format == "json":
        print_data(history_json(rounds))
    elif output_format == "csv":
        rows = (
            (*(getattr(round, name) for name in _OF_THE_ROUND), *best.model_dump().values(), best.per_accelerator)
            for round, best in view.winners(rounds)
        )
        print_data(to_csv((*_OF_THE_ROUND, *InferenceResult.model_fields, "tokens_per_s_per_accelerator"), rows))
    else:
        click.echo(f"{history.BENCHMARK}.\n{history.NOT_COMPARABLE}\n")
        header = ("Round", "Date", view.unit.capitalize(), "Accelerators", "System", "Candidates", "Figure")
        print_table(header, (_row(round, view) for round in rounds), figures=(2, 3))
        for round in rounds:
            if round.caveats:
                click.echo(printable(f"v{round.round}: {' '.join(round.caveats)}"))


def _row(round: Round, view: View) -> list[str]:
    best = view.winner(round)
    winner = ["–", "–", "no winner: too few figures"]
    if best:
        winner = [amount(view.value(best)), str(best.accelerators or "–"), f"{best.submitter}: {best.system}"]
    cells = [f"v{round.round}", wording.dated(round), *winner, wording.candidates(round), best.obtained if best else ""]
    return list(map(printable, cells))
