"""The report's content, section by section."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from dashboard.analysis.compare.comparability import comparability_line
from dashboard.analysis.plan import load_wording, purchase_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.wording import demand_in_full, filters, requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.charts.curves import is_blank
from dashboard.charts.dimensions import CHARTS, MAIN_CHART
from dashboard.charts.spec import ChartSpec
from dashboard.exports.charts import paper_chart
from dashboard.exports.citation import FICTIONAL, source_line, trusted_links
from dashboard.exports.document.blocks import Block, Chart, Document, Heading, Items, Paragraph
from dashboard.exports.document.clauses import HOW_TO_RESPOND, clauses
from dashboard.exports.document.plan_report import options_blocks, plan_sources
from dashboard.exports.document.purchase_tables import application_table
from dashboard.exports.document.tables import shortlist_table, systems_table
from dashboard.exports.job import APART, Job, listed_in
from dashboard.results.metrics import concurrency_unit

_SURE_TO_FIT = 6  # systems on the first page
_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


def report(job: Job) -> Document:
    author = job.query.prepared_by or ""
    byline = (author and f"Prepared by {author}", job.date.isoformat(), job.benchmark)
    where = "" if job.is_request else " Result IDs, sources and notices are in the last section."
    footer = FICTIONAL if job.fictional else f"{job.benchmark}.{where}"
    blocks = [block for section in ((_request,) if job.is_request else SECTIONS) for block in section(job)]
    links = {job.link, *trusted_links(job.curves, job.notices)}
    return Document(job.title, " · ".join(filter(None, byline)), author, footer, job.query.paper, blocks, links)


def cautions(job: Job) -> list[str]:
    """Whatever qualifies the headline, in the report and in the workbook."""
    found = [*wording.cautions(job.answer), comparability_line(job.answer)]
    return [text for text in dict.fromkeys(found) if text]


def method(job: Job) -> list[Paragraph]:
    query, unit = job.query, concurrency_unit(job.answer.selection.workload)
    ranked_by = job.answer.metric.name[0].lower() + job.answer.metric.name[1:]
    chosen = "; ".join(f"{title.lower()} {values}" for title, values in filters(job.query, job.shown.selection))
    own = ", and the author's own curves" if job.whole.selection.guests.any() else ""
    scope = f"Results with {chosen}{own}."
    if job.shown.selection.load_test:
        scope = f"The author's load tests{chosen and f' with {chosen}'}, and no MLPerf result."
    elif (curves := job.whole.selection.shown) and all(curve.is_load_test for curve in curves):
        scope = "The author's load tests, unranked, and no MLPerf result."
    texts = {
        "Reading.": (
            f"Each system was measured at several loads ({unit}). Its reading is the measured point with the highest "
            f"{ranked_by} among those within the limits; nothing is interpolated. The choice of point and the ranking "
            "are this analysis's, not MLCommons'. “At least” means that the curve ends there."
        ),
        "Limits.": (
            f"A first-token {'or reply ' if query.max_response else ''}time at P{query.ttft_percentile} is one that "
            f"{query.ttft_percentile}% of requests stay within. "
            "Where a point lacks that percentile, a higher one stands in as a bound. Times are rounded up and "
            "speeds down. “Allow … to get …” names the nearest better point and the limits that would admit it."
        ),
        "Leads.": (
            "Systems less than 5% apart are level, since two runs of one system may differ by that much. Submitters "
            "choose where to measure, so a lead that a gap between points could explain is flagged. Other prompts "
            "and reply lengths will give other figures."
        ),
        "Scope.": " ".join([scope, *job.omissions]),
    }
    return [Paragraph(text, lead=lead) for lead, text in texts.items()]


def reproduction(job: Job) -> str:
    sentences = [job.link]
    address = urlsplit(job.address)
    # A loopback address leads nowhere for any other reader. One with a prefix is a deployment's, and keeps its link.
    if address.hostname in _THIS_COMPUTER and not address.path:
        link = urlsplit(job.link)
        sentences = [f"Run “endpoints-dashboard serve” and add this to its address: {link.path}?{link.query}"]
    own = any(curve.is_own for curve in job.whole.selection.shown)
    held = {"own curves": own, "prices": job.shown.rates.by_curve, "applications": job.portfolio}
    if private := [name for name, has in held.items() if has]:
        sentences.append(f"The link does not carry the author's {' or '.join(private)}.")
    return " ".join(sentences)


def _requirement(job: Job) -> str:
    query, wanted = job.query, demand_in_full(job.query, job.answer.selection.workload)
    sentences = [
        f"{job.answer.model_name or 'Any model'}, with {requirement(query, job.answer.selection.workload)}.",
        f"Demand: {wanted}." if wanted else "",
        f"Purchase by {query.purchase_by}." if query.purchase_by else "",
        f"Ranked by {job.answer.metric.unit}." if not (job.answer.ranking.is_throughput or job.is_request) else "",
    ]
    return " ".join(filter(None, sentences))


def _first_page(job: Job) -> Iterator[Block]:
    answer = job.answer
    if job.fictional:
        yield Paragraph(FICTIONAL, "caution")
    if job.confidential:
        yield Paragraph(job.confidential, "caution", lead="Confidential.")
    yield Paragraph(_requirement(job), lead="Requirement.")
    if job.sizing:
        yield from _fleet(job.sizing, answer)
        alone = [wording.headline(answer)] if answer.first and answer.first.rank else []
        if said := " ".join((*alone, *job.omissions)):
            yield Paragraph(said, lead="One system at its fullest." if alone else "")
    else:
        yield Paragraph(wording.headline(answer), "answer")
        if context := " ".join(filter(None, (wording.tally(answer), *job.omissions))):
            yield Paragraph(context)
    if doubts := cautions(job):
        yield Paragraph(" ".join(doubts), "caution")
    if job.listed:
        spec = paper_chart(answer)
        yield Heading(spec.title, 2)
        # The chart gives way to the shortlist, as far as it stays legible.
        yield Chart(
            _briefly(spec, answer), height=max(170, min(280, (300 if job.sizing else 360) - 22 * len(job.listed)))
        )
        yield Heading("Shortlist", 2)
        yield from _shortlist(answer)
        if source := source_line([reading.curve for reading in job.listed]):
            yield Paragraph(source, "note")


def _fleet(sizing: Sizing, answer: Answer) -> Iterator[Paragraph]:
    """Given a demand, the fleet is the headline. Its size may not follow from the reading, so the reason is here."""
    yield Paragraph(plan_wording.headline(sizing), "answer")
    if best := sizing.best:
        smaller = load_wording.dropped(sizing, sizing.dropped(best.curve, best.systems))
        why = (f"{plan_wording.fleet_sum(sizing, best)}.", smaller, plan_wording.why_another(sizing, answer))
        yield Paragraph(" ".join(filter(None, (plan_wording.tally(sizing), *why))))
    if doubts := plan_wording.cautions(sizing):
        yield Paragraph(" ".join(doubts), "caution")


def _briefly(spec: ChartSpec, answer: Answer) -> ChartSpec:
    """The legend with only what is short of verified and Available, since the shortlist has the rest."""
    words = {one.curve.id: ", ".join(wording.qualifiers(one.curve)) for one in listed_in(answer)}
    return spec._replace(series=[one._replace(standing=words[one.key]) for one in spec.series])


def _shortlist(answer: Answer) -> Iterator[Block]:
    readings, total = listed_in(answer), len(answer.selection.shown)
    yield shortlist_table(answer, readings)
    if total > len(readings):
        rest = f"The other {total - len(readings):,} are grey in the charts; the workbook and the CSV list them all."
        yield Paragraph(f"This report names {len(readings)} of {total:,} systems. {rest}", "note")


def _systems(job: Job) -> Iterator[Block]:
    if job.listed:
        # A long shortlist may have run onto this page already.
        yield Heading("The systems side by side", new_page=len(job.listed) <= _SURE_TO_FIT)
        yield Paragraph("Each as it was set up at its reading or, where it has none, at its closest point.", "note")
        yield systems_table(job.listed)


def _load(job: Job) -> Iterator[Block]:
    if job.listed:
        yield Heading("As the load grows", new_page=True)
        names = [name for name in CHARTS if name != MAIN_CHART and not is_blank(job.answer, name)]
        for name in names:
            spec = paper_chart(job.answer, name)
            yield Heading(spec.title, 2)
            height = 175 if len(job.listed) <= _SURE_TO_FIT else 155
            yield Chart(_briefly(spec, job.answer), height, legend=name == names[-1])


def _other_runs(job: Job) -> Iterator[Block]:
    if job.others and job.others.selection.shown:
        yield Heading(APART)
        yield Paragraph(
            "These are the author's own measurements. They are unverified, and take no part in the ranking."
        )
        yield Chart(paper_chart(job.others), height=170)
        yield from _shortlist(job.others)


def _plan(job: Job) -> Iterator[Block]:
    if job.sizing:
        yield Heading("What it takes to serve the demand")
        yield from options_blocks(job.sizing, said=" ".join(one.text for one in _fleet(job.sizing, job.answer)))
    if job.portfolio:
        yield Heading("Your applications")
        more = "The memo on the Plan page has the recommendation, the runner-up and the risks."
        yield Paragraph(f"{purchase_wording.headline(job.portfolio)}. {more}")
        yield application_table(job.portfolio)
    if job.sizing or job.portfolio:
        yield Paragraph(f"{plan_wording.ASSUMPTIONS} {job.notices.derived}", "note")


def _clauses(job: Job) -> Iterator[Block]:
    # With the buyer's applications in it, the report cannot go to a vendor.
    if not job.portfolio:
        yield Heading("Clauses for a request for proposals")
        yield Items(clauses(job), numbered=True)


def _request(job: Job) -> Iterator[Block]:
    yield Paragraph(_requirement(job), lead="Requirement.")
    yield Heading("Clauses")
    yield Items(clauses(job), numbered=True)
    yield Heading("How to respond")
    yield Paragraph(f"Use the workbook that comes with this request. {HOW_TO_RESPOND}")
    yield Paragraph(job.notices.trademark, "note")


def _method_and_sources(job: Job) -> Iterator[Block]:
    yield Heading("Method and sources", new_page=bool(job.listed))
    yield from method(job)
    yield Paragraph(reproduction(job), lead="This view.")
    if job.curves:
        yield Heading("Sources and notices", 2)
        yield from (Paragraph(text, "note") for text in job.footnote(job.curves))
    if job.portfolio:
        yield Heading("Sources for your applications", 2)
        yield from (Paragraph(text, "note") for text in plan_sources(job.portfolio, job.notices))


SECTIONS = (_first_page, _systems, _plan, _other_runs, _clauses, _load, _method_and_sources)
