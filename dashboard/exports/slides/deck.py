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
    slides.beside(brief.headline, [*brief.warnings, *brief.summary], chart, text_share=0.56, above=above)


def _order(brief: Brief, slides: Slides) -> None:
    plan = brief.plan
    title, orders = f"What to order: {counted(plan.totals.systems, 'system')}", order_table(plan)
    applications = application_table(plan)
    if not (plan.orders and slides.together(title, orders, applications)):
        slides.table(title, orders)
        slides.table("What each application needs, and runs on", applications)


def _applications(brief: Brief, slides: Slides) -> None:
    plan, bars = brief.plan, cost_bars(brief.plan)
    if plan.choices:
        slides.points("Alternatives", [Paragraph(purchase_wording.choice(plan, some)) for some in plan.choices], most=2)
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
        fleet = "its fleet" if one.adds is None else "sharing a fleet"
        verdict = {"api": "an API is cheaper", "fleet": f"{fleet} is cheaper", None: "the cost of paying per token"}
        texts = (*per_token_wording.sentences(one, currency), per_token_wording.UNMEASURED)
        said = [*map(Paragraph, texts), *(Paragraph(text, "note") for text in spec.remarks[:1])]
        slides.beside(f"{short_name(one.entry.name)}: {verdict[one.cheaper]}", said, line_chart(spec), text_share=0.36)


def _risks(brief: Brief, slides: Slides) -> None:
    slides.points("Risks", brief.risks, size=20 if len(brief.risks) <= 4 else 16, most=_MOST_RISK_SLIDES)


def _sources(brief: Brief, slides: Slides) -> None:
    sources = plan_sources(brief.plan, brief.notices) or [brief.notices.trademark]
    texts = (f"{plan_wording.ASSUMPTIONS} {brief.notices.derived}", *sources)
    slides.points("Method and sources", [Paragraph(text, "note") for text in texts], size=11)


SECTIONS = (_recommendation, _order, _applications, _api, _risks, _sources)
