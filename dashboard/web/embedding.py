"""The code that puts a view's chart in another site's page."""

from flask import request

from dashboard.analysis.query.parameters import DEFAULTS
from dashboard.analysis.query.selection import FILTERS
from dashboard.charts.dimensions import CHARTS, MAIN_CHART
from dashboard.results.criteria import BY_THROUGHPUT, limit_parameters
from dashboard.results.point import OWN_PREFIX
from dashboard.web.markup import tag
from dashboard.web.visit import Visit

EMBED_PATH = "/embed"
# What the chart depends on. Nothing else, such as a price, a demand or a report's title, goes into another site.
_SHOWN = {
    *("model", "round", "workload", "rank_by", "x_axis", "x_scale", "y_scale", "ttft_scale", "offline", "estimate"),
    *limit_parameters(),
    *FILTERS,
}


def embedded_chart(visit: Visit) -> str:
    name = (visit.query.chart or "").casefold()
    return name if name in CHARTS else MAIN_CHART


def embed_code(visit: Visit) -> str:
    query, name = visit.query, embedded_chart(visit)
    kept = {one: getattr(query, one) if one in _SHOWN else default for one, default in DEFAULTS.items()}
    for listing in ("hide", "highlight"):
        kept[listing] = tuple(curve for curve in getattr(query, listing) if not curve.startswith(OWN_PREFIX))
    kept["chart"] = None if name == MAIN_CHART else name
    kept |= {"rank_by": BY_THROUGHPUT.name} if visit.answer.ranking.uses_prices else {"zoom": query.zoom}
    source = f"{request.host_url.rstrip('/')}{visit.site.prefix}{EMBED_PATH}?{query.but(**kept).search()}"
    title = f"{visit.answer.model_name} on the Endpoints Dashboard"
    return tag("iframe", "", {"src": source, "title": title, "width": "800", "height": "600", "style": {"border": 0}})
