"""The deck on a whole purchase, slide by slide."""

from dashboard.analysis.plan import per_token_wording, purchase_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.ranking.costs import money
from dashboard.charts.purchase import Bar, cost_bars, cost_chart, plan_bars, short_name
from dashboard.exports.document.blocks import Paragraph
from dashboard.exports.document.brief import Brief
from dashboard.exports.document.plan_report import plan_sources, plan_title
from dashboard.exports.document.purchase_tables import api_table, application_table, order_table
from dashboard.exports.slides.charts import bar_chart, line_chart
from dashboard.exports.slides.slides import Slides
from dashboard.results.text import counted

_MOST_RISK_SLIDES = 3
_REASONS = ("Power.", "Sharing.", "Paying per token.")  # the leads of the summary that wait for the second slide


def deck(brief: Brief) -> bytes:
    slides = Slides(plan_title(brief.plan), brief.author, brief.footer)
    for section in SECTIONS:
        section(brief, slides)
    return slides.content()


def _recommendation(brief: Brief, slides: Slides) -> None:
    plan, bars = brief.plan, plan_bars(brief.plan)
    if bars and plan.query.budget:
        bars.insert(1, Bar("Budget", plan.query.budget, muted=True))
    chart = bar_chart(bars, plan.rates.currency, "Cost a year") if len(bars) > 1 else None
    above = f"{plan_title(plan)} · {brief.byline}"
    summary = brief.summary
    opening, reasons = ([one for one in summary if (one.lead in _REASONS) == later] for later in (False, True))
    reasons += [Paragraph(purchase_wording.choice(plan, some), lead="Alternatives.") for some in plan.choices]
    if len(brief.risks) == 1:
        reasons.append(brief.risks[0]._replace(lead=f"Risk. {brief.risks[0].lead}".strip()))
    if len(reasons) == 1:  # too little for a slide
        opening, reasons = [*opening, *reasons], []
    slides.beside(brief.headline, [*brief.warnings, *opening], chart, text_share=0.52, above=above)
    slides.points("Behind the recommendation", reasons, size=18, most=2)


def _order(brief: Brief, slides: Slides) -> None:
    plan = brief.plan
    title, orders = f"What to order: {counted(plan.totals.systems, 'system')}", order_table(plan)
    applications = application_table(plan)
    if not (plan.orders and slides.together(title, orders, applications)):
        slides.table(title, orders)
        slides.table("What each application needs, and runs on", applications)


def _applications(brief: Brief, slides: Slides) -> None:
    plan, bars = brief.plan, cost_bars(brief.plan)
    if (spec := cost_chart(plan)) and len(bars) > 1:
        dearest, currency = f"{short_name(bars[0].name)} costs the most", plan.rates.currency
        title = f"{dearest}: {money(bars[0].cost, currency)} a year" if bars[0].cost > bars[1].cost else spec.title
        said = [Paragraph(text, "note") for text in spec.remarks]
        slides.beside(title, said, bar_chart(bars, currency, "Cost a year, by application"), text_share=0.18)


def _api(brief: Brief, slides: Slides) -> None:
    currency = brief.plan.rates.currency
    if sum(map(len, brief.compared)) > len(brief.api_charts):
        slides.table("Against paying per token, at an unmeasured speed", api_table(brief.compared, currency))
    for one, spec in brief.api_charts:
        fleet = "its fleet" if one.adds is None else "its shared fleet"
        verdict = {
            "api": "an API is cheaper",
            "fleet": f"{fleet} is cheaper than an API",
            None: "the cost of paying per token",
        }
        if any(one.entry in order.entries for order, _ in brief.plan.dearer_than_api):
            verdict["fleet"] = "an API is cheaper if its whole fleet moves"
        texts = (*per_token_wording.sentences(one, currency), per_token_wording.UNMEASURED)
        said = [*map(Paragraph, texts), *(Paragraph(text, "note") for text in spec.remarks)]
        slides.beside(f"{short_name(one.entry.name)}: {verdict[one.cheaper]}", said, line_chart(spec), text_share=0.36)


def _risks(brief: Brief, slides: Slides) -> None:
    if len(brief.risks) > 1:
        slides.points("Risks", brief.risks, size=20 if len(brief.risks) <= 4 else 16, most=_MOST_RISK_SLIDES)


def _sources(brief: Brief, slides: Slides) -> None:
    sources = plan_sources(brief.plan, brief.notices) or [brief.notices.trademark]
    texts = (f"{plan_wording.ASSUMPTIONS} {brief.notices.derived}", *sources)
    slides.points("Method and sources", [Paragraph(text, "note") for text in texts], size=10)


SECTIONS = (_recommendation, _order, _applications, _api, _risks, _sources)
