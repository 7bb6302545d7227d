"""The plan as a report of its own. It spans models, so it has no one shortlist or chart."""

import datetime
from collections.abc import Iterator

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR
from dashboard.exports.citation import benchmark
from dashboard.exports.document.blocks import Block, Document, Heading, Paragraph
from dashboard.exports.document.plan_report import named_curves, plan_sources, portfolio_blocks, sizing_blocks
from dashboard.exports.notices import Notices


def plan_title(plan: Portfolio) -> str:
    return plan.query.title or "Purchase plan"


def plan_document(plan: Portfolio, notices: Notices) -> Document:
    author = plan.query.prepared_by or ""
    based_on = benchmark([curve for _, curves in named_curves(plan) for curve in curves])
    byline = (author and f"Prepared by {author}", datetime.date.today().isoformat(), based_on)
    footer = f"{based_on}. Result IDs, sources and notices are in the last section."
    blocks = list(_blocks(plan, notices))
    return Document(plan_title(plan), " · ".join(filter(None, byline)), author, footer, plan.query.paper, blocks)


def _blocks(plan: Portfolio, notices: Notices) -> Iterator[Block]:
    if plan.rates.quotes:
        yield Paragraph("This holds your prices.", "caution", lead="Confidential.")
    yield from portfolio_blocks(plan)
    for entry, _ in plan.served:
        if entry.sizing:
            yield Heading(entry.name)
            yield Paragraph(f"{portfolio_wording.needs(entry)}.", lead="Requirement.")
            yield from sizing_blocks(entry.sizing)
    yield Heading("Method and sources")
    yield Paragraph(f"{plan_wording.ASSUMPTIONS} {notices.derived}")
    yield from (Paragraph(text, "note") for text in plan_sources(plan, notices, MOST_IN_COLOUR))
