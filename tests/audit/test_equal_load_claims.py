"""Nothing gives a lead between two curves that are level at equal load without saying so, and why."""

import re
from itertools import combinations

from dashboard.analysis.own.placing import placing
from dashboard.analysis.ranking import shortlist, wording
from dashboard.exports.charts import caption, paper_chart
from dashboard.exports.document.blocks import Paragraph, Table
from dashboard.exports.document.report import report
from dashboard.exports.job import Job
from tests.audit.asked import answers
from tests.audit.by_hand import figure
from tests.audit.markets import NUMBER, Met

CAUSE = "The lead (comes from|depends on)"


def hollow_leads(published):
    for market, found in answers(published):
        if leads := [pair for pair in combinations(market.ranked(), 2) if market.hollow(*pair)]:
            yield market, found, leads


def says_so(text, ahead, place):
    by_place = re.search(rf"evel with (no\. \d+(, | and ))*no\. {place}((, | and )no\. \d+)* at equal load", text)
    return by_place or re.search(rf"{re.escape(ahead.label)} and .* are level at equal load", text)


def test_headlines_and_rows(published):
    met = Met()
    for market, found in answers(published):
        ranked, headline = market.ranked(), wording.headline(found)
        twins = [one for one in ranked[1:] if market.hollow(ranked[0], one)]
        if named := met.says(headline, "but (.*) level with it at equal load", twins):
            assert all(one.label in named[1] for one in twins) or f"and {len(twins) - 1} others" in named[1]
            met.says(" ".join(wording.cautions(found)), CAUSE, True)
            met["several"] += len(twins) > 1
        if below := re.search(r"No\. (\d+) and no\. (\d+) are level at equal load", headline):
            assert market.hollow(*(ranked[int(place) - 1] for place in below.groups()))
            met["below"] += 1
        for index, behind in enumerate(ranked):
            reading = found.reading_of(behind.id)
            copied, on_page = " ".join(shortlist.notes(found, reading)), wording.row_doubt(found, reading) or ""
            for place, ahead in enumerate(ranked[:index], 1):
                hollow = market.hollow(ahead, behind)
                assert bool(says_so(copied, ahead, place)) == hollow, copied
                assert bool(says_so(on_page, ahead, place)) == (hollow and place > 1), on_page
                assert not hollow or re.search(CAUSE, copied)
                met["neighbours" if place == index else "further apart"] += hollow
    met.check(6)


def test_a_cause_is_true_of_the_curve_behind(published):
    met = Met()
    for market, found, leads in hollow_leads(published):
        for ahead, behind in leads:
            lead = next(one for one in found.twin_leads(found.reading_of(ahead.id)) if one.behind.curve is behind)
            text, points = wording.cause_of(lead, found.query), {point.concurrency: point for point in behind.steps}
            winning = market.reading(ahead).concurrency
            assert behind.label in text
            if said := re.search(r"from your limits: at ([\d,]+) .* measured (.*)\.", text):
                point, kind = points[figure(said[1])], "limit"
                assert point.concurrency == winning or winning not in points
                assert market.stretch(point) > 1 >= market.allowing(said[2]).stretch(point)
                assert market.value(point) > market.score(behind)
            elif said := re.search(rf"has none between ({NUMBER}) and ({NUMBER})", text):
                assert tuple(map(figure, said.groups())) == market.gap(ahead, behind) and winning not in points
                kind = "gap"
            else:
                assert figure(re.search(r"has no point at ([\d,]+)", text)[1]) == winning not in points
                kind = "no point"
            met[kind] += 1
    met.check(3)


def test_an_own_curves_place(published):
    met = Met()
    for market, found in answers(published):
        for own in filter(market.score, market.own):
            row, placed = " ".join(wording.remarks(found, found.reading_of(own.id))), placing(found, own)
            twins = {place: one for place, one in enumerate(market.ranked(), 1) if market.hollow(own, one)}
            if said := met.says(row, r"level at equal load with their (.*?\d)\. The lead", twins):
                assert list(map(int, re.findall(r"\d+", said[1]))) == list(twins)
            told = [text.partition(" are level at equal load")[0] for text in placed.cautions if "equal load" in text]
            assert len(told) == len(twins) and all(one.label in " ".join(told) for one in twins.values())
            met["no neighbour"] += any(not -1 <= place - placed.reading.would_rank <= 0 for place in twins)
    met.check(2)


def test_a_report_and_an_exported_chart(published):
    met = Met()
    for market, found, leads in list(hollow_leads(published))[::4]:
        job, ranked = Job(found), market.ranked()
        blocks = report(job).blocks
        answer = next(one.text for one in blocks if isinstance(one, Paragraph) and one.kind == "answer")
        met.says(answer, "level with it at equal load", any(ahead is ranked[0] for ahead, _ in leads))
        rows = {row.cells[0]: row.note for row in next(one for one in blocks if isinstance(one, Table)).rows}
        for ahead, behind in leads:
            assert says_so(rows[str(ranked.index(behind) + 1)], ahead, ranked.index(ahead) + 1)
        below_chart = " ".join(caption(job, paper_chart(found)).footnote)
        met.says(below_chart, f"level (with it )?at equal load.*{CAUSE}", True)
    met.check(2)
