"""The memo on a whole purchase, section by section. It is the buyer's own, so it has no clauses for vendors."""

from collections.abc import Iterator

from dashboard.analysis.plan import per_token_wording, portfolio_wording, purchase_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR
from dashboard.analysis.ranking.costs import money
from dashboard.charts.purchase import budget_chart, cost_chart
from dashboard.charts.spec import ChartSpec
from dashboard.exports.citation import trusted_links
from dashboard.exports.document.blocks import Block, Chart, Document, Heading, Items, Paragraph
from dashboard.exports.document.brief import Brief
from dashboard.exports.document.plan_report import options_blocks, plan_sources, plan_title
from dashboard.exports.document.purchase_tables import api_table, application_table, order_table

_MOST_WORKED = 10  # applications whose options are printed


def memo(brief: Brief) -> Document:
    plan, blocks = brief.plan, [block for section in SECTIONS for block in section(brief)]
    links = trusted_links(brief.curves, brief.notices)
    return Document(plan_title(plan), brief.byline, brief.author, brief.footer, plan.query.paper, blocks, links)


def _bars(spec: ChartSpec) -> Iterator[Block]:
    yield Heading(spec.title, 2)
    yield Chart(spec, height=42 + 25 * spec.y.high, legend=False)


def _recommendation(brief: Brief) -> Iterator[Block]:
    yield from brief.warnings
    yield Paragraph(brief.headline, "answer")
    yield from brief.summary
    if spec := budget_chart(brief.plan):
        yield from _bars(spec)
    if brief.plan.orders:
        yield Heading("What to order")
        yield order_table(brief.plan)
    if monthly := brief.plan.totals.monthly_cost:
        yield Paragraph(f"That is {money(monthly, brief.plan.rates.currency)} a month.", "note")
    mixes = len(brief.plan.orders) > 1 and brief.plan.mixes_submitters and not brief.is_decided
    if mixes and (single := portfolio_wording.single_submitter(brief.plan)):
        yield Paragraph(single, "note")


def _applications(brief: Brief) -> Iterator[Block]:
    plan = brief.plan
    if plan.entries:
        yield Heading("Applications")
        yield application_table(plan)
        yield from (Paragraph(purchase_wording.choice(plan, alternatives)) for alternatives in plan.choices)
    if (spec := cost_chart(plan)) and len(spec.areas) > 1:
        yield from _bars(spec)


def _api(brief: Brief) -> Iterator[Block]:
    if brief.compared:
        yield Heading("Against paying per token")
        yield Paragraph(per_token_wording.UNMEASURED)
        yield api_table(brief.compared, brief.plan.rates.currency)
    for _, spec in brief.api_charts:
        yield Heading(spec.title, 2)
        yield Chart(spec, height=190, legend=False)


def _risks(brief: Brief) -> Iterator[Block]:
    if brief.risks:
        yield Heading("Risks")
        yield Items(brief.risks)


def _options(brief: Brief) -> Iterator[Block]:
    if not brief.plan.served:
        return
    yield Heading("The options for each application")
    if len(brief.plan.served) > _MOST_WORKED:
        yield Paragraph("The workbook and the CSV list every option for every application.")
        return
    if not brief.plan.is_each_best:
        yield Paragraph("Here each is sized on its own, without sharing or a power cap.")
    for entry, _ in brief.plan.served:
        assert entry.sizing
        yield Heading(entry.name, 2)
        yield from options_blocks(entry.sizing, said=" ".join(risk.text for risk in brief.risks))


def _sources(brief: Brief) -> Iterator[Block]:
    options = MOST_IN_COLOUR if len(brief.plan.served) <= _MOST_WORKED else 0
    yield Heading("Method and sources")
    yield Paragraph(f"{plan_wording.ASSUMPTIONS} {brief.notices.derived}")
    sources = plan_sources(brief.plan, brief.notices, options) or [brief.notices.trademark]
    yield from (Paragraph(text, "note") for text in sources)


SECTIONS = (_recommendation, _applications, _api, _risks, _options, _sources)
