"""The verdict on a delivered system, as a page's headline."""

from dash import html

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.web.components.parts import warning
from dashboard.web.markup import Children

_TITLES = {
    "pass": "Pass{reservations}: the run meets the contract",
    "fail": "Fail: the run does not meet the contract",
    "not comparable": "Not comparable: the run neither passes nor fails",
}


def verdict_headline(check: Acceptance) -> Children:
    reservations = ", with reservations" if check.reservations or check.cautions else ""  # as the record has it
    title = _TITLES[check.at_requirement.verdict].format(reservations=reservations)
    limits = check.latency.sentences if check.latency and check.query.has_limits else []
    return [
        html.H1(title),
        html.P(check.headline),
        html.P(" ".join(limits)) if limits else None,
        *map(warning, check.reservations),
    ]
