from pathlib import Path

import click

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.own.placing import under_presets
from dashboard.analysis.own.wording import dominated_sentences, gap_sentences
from dashboard.analysis.query.parameters import DEFAULTS
from dashboard.cli.encoding import encoding_option, given_encodings
from dashboard.cli.output import print_data
from dashboard.cli.sources import catalog_in_use, published_in, strict_option, tell_problems
from dashboard.readers.inputs import unpacked
from dashboard.readers.loader import read_unpacked
from dashboard.readers.mlperf.findings import CheckerReport
from dashboard.readers.submissions import NOT_CHECKED, Submission, check_submissions, coverage
from dashboard.readers.tables.choices import Dialogue
from dashboard.results.merge import by_curve
from dashboard.results.models import model_name
from dashboard.results.own import as_own
from dashboard.results.table import to_table
from dashboard.results.text import printable


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH...")
@click.option("--catalog", type=click.Path(path_type=Path), help="Rank against this catalogue, not the bundled one.")
@click.option("--no-published", is_flag=True, help="Rank against nothing.")
@encoding_option
@strict_option
def command(paths: tuple[Path, ...], catalog: Path | None, no_published: bool, strict: bool) -> None:
    """Run the official checks on a submission, and see how buyers would read it.

    Exits with 0 only if the official checker ran and found no error.
    """
    published = published_in(None if no_published else catalog_in_use(catalog))
    with unpacked(paths) as inputs:
        loaded = read_unpacked(inputs, dialogue=Dialogue(encodings=given_encodings()))
        tell_problems(loaded.problems, strict)
        submissions = check_submissions(inputs)
    own = as_own(loaded.points)
    results = Results(published).with_own(to_table(own))
    checks = {curve_id: check for submission in submissions for curve_id, check in submission.by_curve.items()}
    blocks = [_findings(submission) for submission in submissions]
    blocks += [_preview(results, curve, checks.get(curve.id)) for curve in map(results.curve, by_curve(own)) if curve]
    if blocks:
        print_data("\n\n".join("\n".join(lines) for lines in blocks))
    if not own:
        raise click.ClickException("no curve could be read.")
    if not submissions:
        raise click.ClickException(f"nothing was checked. {NOT_CHECKED}")
    if any(submission.check.count("error") for submission in submissions):
        raise SystemExit(1)


def _findings(submission: Submission) -> list[str]:
    check = submission.check
    lines = [printable(submission.name), f"{check.summary} (endpoints-submission-cli {check.checker_version})"]
    for finding in check.findings:
        lines += ["", f"  {finding.severity.upper()}  {finding.title} ({finding.reference})"]
        lines += [f"    {': '.join(filter(None, (case.place, case.message)))}" for case in finding.cases]
        lines += [f"    Fix: {finding.fix}"] if finding.fix else []
    return lines


def _preview(results: Results, curve: Curve, check: CheckerReport | None) -> list[str]:
    lines = [f"{curve.label} (unverified), {model_name(curve.head.model)}"]
    lines += [] if check else [f"  Not checked. {NOT_CHECKED}"]
    if covered := coverage(curve.points, check):
        lines += ["", f"  Region coverage. {covered.summary}"]
        for region in covered.regions:
            points = ", ".join(map(str, region.concurrencies)) or "no point"
            lines.append(f"    {region.name} ({region.start:,}–{region.end:,}): {points}")
        lines.append(f"    {covered.basis}")
    lines += ["", "  Rank under each preset"]
    placings = under_presets(results, curve)
    shared = [note for note in placings[0][1].remarks if all(note in placing.remarks for _, placing in placings)]
    for preset, placing in placings:
        standing = ", ".join(filter(None, (placing.place, placing.carried)))
        notes = (note for note in (*placing.remarks, *placing.cautions) if note not in shared)
        lines.append(" ".join((f"    {preset.name}: {standing}.", *notes)))
    lines += [f"    {note}" for note in shared]
    sentences = gap_sentences(curve) + dominated_sentences(curve, DEFAULTS["ttft_percentile"])
    return [*lines, "", "  Unclaimed capacity", *(f"    {sentence}" for sentence in sentences)]
