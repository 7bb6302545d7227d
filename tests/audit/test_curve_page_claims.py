"""A curve's page as it is served, against plain loops over the points."""

import html
import re

from dashboard.analysis.query.prices import spell_rates
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.audit.asked import answers
from tests.audit.markets import UNITS, Met, shows


def text_in(tag, page):
    return html.unescape(re.sub("<[^>]*>", "", re.search(f"<{tag}[^>]*>(.*?)</{tag}>", page, re.DOTALL)[1]))


def test_the_sentence_and_the_citation_give_the_reading(published):
    met, client = Met(), create_app(Site(BUNDLED_CATALOG)).test_client()
    for number, (market, found) in enumerate([one for one in answers(published) if one[0].results is published][::5]):
        one = market.curves[number % len(market.curves)]
        query = market.query | {"shared_prices": spell_rates(found.rates)}
        page, point = client.get(f"/curve/{one.id}", query_string=query).text, market.reading(one)
        for text in (text_in(tag, page) for tag in ("h1", "blockquote")[: 1 if market.unlimited else 2]):
            if not met.says(text, "has no .*point that meets", not point):
                unit = market.rank_by if market.value(point) else "system"
                said = met.says(text, f"carries (at least )?# {UNITS[unit]}", True, unit)
                assert shows(said[2], market.merit(point)) and bool(said[1]) == market.ends(one)
    met.check(5)
