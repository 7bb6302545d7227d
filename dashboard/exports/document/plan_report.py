"""The plan in a document: as part of the report, or as a report of its own."""

import datetime
from collections.abc import Iterator

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan import portfolio_wording, purchase_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.portfolio import Entry, Portfolio
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR, Answer
from dashboard.analysis.ranking.costs import money, price_unit
from dashboard.exports.citation import benchmark, footnote, is_fictional
from dashboard.exports.document.blocks import Block, Document, Heading, Paragraph, Row, Table
from dashboard.exports.notices import Notices
from dashboard.results.metrics import amount
from dashboard.results.text import at_most

_NONE = "–"
_MOST_MISSES = 3


def plan_title(plan: Portfolio) -> str:
    return plan.query.title or "Purchase plan"


def plan_document(plan: Portfolio, notices: Notices) -> Document:
    """It spans models, so it has no one shortlist or chart."""
    author = plan.query.prepared_by or ""
    based_on = benchmark([curve for _, curves in named_curves(plan) for curve in curves])
    byline = (author and f"Prepared by {author}", datetime.date.today().isoformat(), based_on)
    footer = f"{based_on}. Result IDs, sources and notices are in the last section."
    blocks = list(_whole_plan(plan, notices))
    return Document(plan_title(plan), " · ".join(filter(None, byline)), author, footer, plan.query.paper, blocks)


def _whole_plan(plan: Portfolio, notices: Notices) -> Iterator[Block]:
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


def sizing_blocks(sizing: Sizing) -> Iterator[Block]:
    """Every option for one demand, with its sums."""
    query, fleets = sizing.query, [fleet for fleet in sizing.page(0, MOST_IN_COLOUR) if not sizing.is_apart(fleet)]
    allowances = plan_wording.allowances(query, sizing.selection.workload)
    yield Paragraph(f"{plan_wording.demand(query)}; {allowances}.", lead="Demand.")
    yield Paragraph(plan_wording.headline(sizing), "answer")
    if tally := plan_wording.tally(sizing):
        yield Paragraph(tally)
    if cautions := plan_wording.cautions(sizing):
        yield Paragraph(" ".join(cautions), "caution")
    rows = []
    for fleet in fleets:
        cells = [str(fleet.rank or _NONE), _name(fleet.curve), *_figures(sizing, fleet), _break_even(sizing, fleet)]
        rows.append(Row(cells, _workings(sizing, fleet)))
    rows += [
        Row(
            [_NONE, _name(miss.curve), _NONE if miss.meets or miss.untested else "never", *[_NONE] * 4],
            plan_wording.why_never(sizing, miss),
        )
        for miss in (sizing.misses(_MOST_MISSES) if sizing.count <= MOST_IN_COLOUR else ())
    ]
    if rows:
        header = ("Rank", "System", "Systems", "Accelerators in use", "kW", "Cost a month", "Breaks even at")
        yield Table(header, rows, (6.5, 28, 11, 13, 8, 14, 19.5), figures=range(2, 7), naming=1)
    if sizing.count > MOST_IN_COLOUR:
        yield Paragraph(f"These are the best {len(fleets)} of {sizing.count:,} options.", "note")


def portfolio_blocks(plan: Portfolio) -> Iterator[Block]:
    yield Paragraph(portfolio_wording.summary(plan), "answer")
    yield from map(Paragraph, portfolio_wording.overview(plan))
    yield from (Paragraph(purchase_wording.choice(plan, some)) for some in plan.choices)
    if not plan.is_each_best:
        said = (purchase_wording.recommendation(plan), purchase_wording.power(plan), purchase_wording.sharing(plan))
        yield Paragraph(" ".join([*filter(None, said), "Below, each application is sized on its own."]))
    header = ("Application", "Best system", "Systems", "Accelerators in use", "kW", "Cost a month")
    widths = (24, 30, 11, 13, 8, 14)
    yield Table(header, [_entry_row(entry) for entry in plan.entries], widths, figures=range(2, 6))
    if (single := plan.single_submitter) and plan.mixes_submitters:
        rows = [Row([e.name, _name(f.curve), *_figures(e.sizing, f)]) for e, f in single.served if e.sizing]
        yield Heading(f"From {single.name} only", 2)
        yield Table(("Application", "System", *header[2:]), rows, widths, figures=range(2, 6))


def named_curves(plan: Portfolio, options: int = 0) -> list[tuple[Answer, list[Curve]]]:
    """For each model, the curves that the plan names, with each application's best `options`."""
    alone = {id(entry): [fleet] for entry, fleet in plan.single_submitter.served} if plan.single_submitter else {}
    by_model: dict[str | None, tuple[Answer, list[Curve]]] = {}
    for entry in plan.entries:
        if sizing := entry.sizing:
            curves = [fleet.curve for fleet in (*sizing.leaders, *alone.get(id(entry), ()))]
            curves += [fleet.curve for fleet in sizing.page(0, options) if not sizing.is_apart(fleet)]
            curves += [miss.curve for miss in sizing.misses(_MOST_MISSES)] if options else []
            closest = [sizing.answer.first.curve] if sizing.answer.first else []
            by_model.setdefault(entry.query.model, (sizing.answer, []))[1].extend(curves or closest)
    return [(answer, list(dict.fromkeys(curves))) for answer, curves in by_model.values() if curves]


def plan_sources(plan: Portfolio, notices: Notices | None = None, options: int = 0) -> list[str]:
    """Each model's source note. What they share is said once, at the end."""
    notes = [footnote(answer, curves, notices) for answer, curves in named_curves(plan, options)]
    shared = [text for text in notes[0] if all(text in note for note in notes)] if notes else []
    return [*(text for note in notes for text in note if text not in shared), *shared]


def _entry_row(entry: Entry) -> Row:
    sizing, needs = entry.sizing, f"{portfolio_wording.needs(entry)}."
    if not (sizing and sizing.best):
        return Row([entry.name, "not served", *[_NONE] * 4], f"{needs} {portfolio_wording.why_unserved(entry)}")
    best, *others = sizing.leaders
    notes = [needs, _sums(sizing, best), portfolio_wording.basis(sizing)]
    for second in others:
        notes.append(f"Runner-up: {_name(second.curve)}, {portfolio_wording.fleet_text(sizing, second)}.")
        notes.append(plan_wording.break_even(sizing, second) or "")
    text = " ".join(filter(None, (*notes, *plan_wording.cautions(sizing))))
    return Row([entry.name, _name(best.curve), *_figures(sizing, best)], text)


def _name(curve: Curve) -> str:
    return wording.named(curve) + (" (fictional)" if is_fictional(curve) else "")


def _figures(sizing: Sizing, fleet: Fleet) -> list[str]:
    bound, monthly = "≤ " if fleet.at_most else "", fleet.monthly_cost
    return [
        at_most(f"{fleet.systems:,}", fleet.at_most),
        f"{bound}{fleet.accelerators:,}" if fleet.accelerators else _NONE,
        bound + amount(fleet.power_kw) if fleet.power_kw else _NONE,
        bound + money(monthly, sizing.rates.currency) if monthly else sizing.unpriced(fleet) or "",
    ]


def _break_even(sizing: Sizing, fleet: Fleet) -> str:
    if not fleet.break_even:
        return _NONE if fleet.break_even is None else "no price would"
    return f"{money(fleet.break_even, sizing.rates.currency, down=True)} {price_unit(fleet.per)}"


def _sums(sizing: Sizing, fleet: Fleet) -> str:
    sums = (plan_wording.fleet_sum(sizing, fleet), plan_wording.cost_sum(sizing, fleet))
    return " ".join(f"{text}." for text in sums if text)


def _workings(sizing: Sizing, fleet: Fleet) -> str:
    point = "; ".join(plan_wording.particulars(sizing, fleet))
    savings = (f"{plan_wording.saving(sizing, one)}." for one in sizing.savings(fleet))
    remarks = plan_wording.remarks(sizing, fleet)
    return " ".join([_sums(sizing, fleet), f"{point[0].upper()}{point[1:]}.", *savings, *remarks])
