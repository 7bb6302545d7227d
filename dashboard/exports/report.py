"""The report's content, section by section."""

from collections.abc import Callable, Iterator

from dashboard.analysis import wording
from dashboard.analysis.capacity import Answer
from dashboard.analysis.comparability import comparability_line
from dashboard.charts.curves import CHARTS, MAIN_CHART
from dashboard.exports.blocks import Block, Chart, Document, Heading, Items, Paragraph
from dashboard.exports.charts import paper_chart
from dashboard.exports.citation import FICTIONAL
from dashboard.exports.clauses import clauses
from dashboard.exports.job import APART, LOCAL_ADDRESS, Job, listed_in
from dashboard.exports.requirement import filters, omissions, requirement_sentences
from dashboard.exports.tables import shortlist_table, systems_table
from dashboard.results.metrics import concurrency_unit


def report(job: Job) -> Document:
    author = job.query.prepared_by or ""
    byline = (author and f"Prepared by {author}", job.date.isoformat(), f"Based on: {job.benchmark}")
    footer = (
        FICTIONAL if job.fictional else f"{job.benchmark}. Result IDs, sources and notices are in the last section."
    )
    blocks = [block for section in SECTIONS for block in section(job)]
    return Document(job.title, " · ".join(filter(None, byline)), author, footer, job.query.paper, blocks)


def cautions(job: Job) -> list[str]:
    """Whatever qualifies the headline, in the report and in the workbook."""
    found = [*wording.cautions(job.answer), comparability_line(job.answer)]
    return [text for text in dict.fromkeys(found) if text]


def method(job: Job) -> list[Paragraph]:
    query, unit = job.query, concurrency_unit(job.answer.selection.workload)
    ranked_by = job.answer.metric.name[0].lower() + job.answer.metric.name[1:]
    chosen = "; ".join(f"{title.lower()} {values}" for title, values in filters(job))
    texts = {
        "Reading.": (
            f"Each system was measured at several loads ({unit}). Its reading is the measured point with the highest "
            f"{ranked_by} among those within the limits; nothing is interpolated. The choice of point and the ranking "
            "are this analysis's, not MLCommons'. “At least” means that the curve ends there."
        ),
        "Limits.": (
            f"A first-token time at P{query.ttft_percentile} is one that {query.ttft_percentile}% of requests stay "
            "within. Where a point lacks that percentile, a higher one stands in as a bound. Times are rounded up and "
            "speeds down. “Allow … to get …” names the nearest better point and the limits that would admit it."
        ),
        "Leads.": (
            "Systems less than 5% apart are level, since two runs of one system may differ by that much. Submitters "
            "choose where to measure, so a lead that a gap between points could explain is flagged. Other prompts "
            "and reply lengths will give other figures."
        ),
        "Scope.": " ".join([f"Published results with {chosen}.", *omissions(job)]),
    }
    return [Paragraph(text, lead=lead) for lead, text in texts.items()]


def reproduction(job: Job) -> str:
    sentences = [job.link]
    if job.address == LOCAL_ADDRESS:
        sentences.append("(while “endpoints-dashboard serve” is running).")
    private = ["own curves"] * bool(job.whole.selection.own.any()) + ["prices"] * (job.query.rank_by == "dollar")
    if private:
        sentences.append(f"The link does not carry the author's {' or '.join(private)}.")
    return " ".join(sentences)


def _first_page(job: Job) -> Iterator[Block]:
    answer = job.answer
    if job.fictional:
        yield Paragraph(FICTIONAL, "caution")
    yield Paragraph(requirement_sentences(job), lead="Requirement.")
    yield Paragraph(wording.headline(answer), "answer")
    if context := " ".join(filter(None, (wording.tally(answer), *omissions(job)))):
        yield Paragraph(context)
    if doubts := cautions(job):
        yield Paragraph(" ".join(doubts), "caution")
    if job.listed:
        spec = paper_chart(answer)
        yield Heading(spec.title, 2)
        # The chart gives way, so that ten systems still fit on the page.
        yield Chart(spec, height=max(150, min(260, 310 - 18 * len(job.listed))))
        yield Heading("Shortlist", 2)
        yield from _shortlist(answer)


def _shortlist(answer: Answer) -> Iterator[Block]:
    readings, total = listed_in(answer), len(answer.selection.shown)
    yield shortlist_table(answer, readings)
    if total > len(readings):
        rest = f"The other {total - len(readings):,} are grey in the charts; the workbook and the CSV list them all."
        yield Paragraph(f"This report names {len(readings)} of {total:,} systems. {rest}", "note")


def _systems(job: Job) -> Iterator[Block]:
    if job.listed:
        yield Heading("The systems side by side")
        yield Paragraph("Each as it was set up at its reading or, where it has none, at its closest point.", "note")
        yield systems_table(job.listed)


def _load(job: Job) -> Iterator[Block]:
    if job.listed:
        yield Heading("As the load grows", new_page=True)
        names = [name for name in CHARTS if name != MAIN_CHART]
        for name in names:
            spec = paper_chart(job.answer, name)
            yield Heading(spec.title, 2)
            yield Chart(spec, height=175 if len(job.listed) <= 4 else 150, legend=name == names[-1])


def _other_runs(job: Job) -> Iterator[Block]:
    if job.others and job.others.selection.shown:
        yield Heading(APART)
        yield Paragraph(
            "These are the author's own measurements. They are unverified, and take no part in the ranking."
        )
        yield Chart(paper_chart(job.others), height=170)
        yield from _shortlist(job.others)


def _clauses(job: Job) -> Iterator[Block]:
    yield Heading("Clauses for a request for proposals")
    yield Items(clauses(job), numbered=True)


def _method_and_sources(job: Job) -> Iterator[Block]:
    yield Heading("Method and sources")
    yield from method(job)
    yield Paragraph(reproduction(job), lead="This view.")
    if job.curves:
        yield Heading("Sources and notices", 2)
        yield from (Paragraph(text, "note") for text in job.footnote(job.curves))


SECTIONS: tuple[Callable[[Job], Iterator[Block]], ...] = (
    _first_page,
    _load,
    _systems,
    _other_runs,
    _clauses,
    _method_and_sources,
)
