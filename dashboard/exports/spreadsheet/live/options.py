"""An application's own fleet at each measured point, and the choice of the best among fleets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.at_load import DECIMALS
from dashboard.analysis.plan.order import Order
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking import wording
from dashboard.exports.citation import cited_standing
from dashboard.exports.spreadsheet.live.at_load import either_side, find_sides, measured, verdict, whole_systems
from dashboard.exports.spreadsheet.live.prices import Prices
from dashboard.exports.spreadsheet.live.table import Block, LiveSheet, SheetRow
from dashboard.exports.spreadsheet.live.terms import AND, COUNT, IF, INDEX, MATCH, MAX, MIN, ROUND, N
from dashboard.results.point import Point

FIGURES = ("label", "systems", "at_load", "accelerators", "power_kw", "annual_cost", "hourly_cost", "quote", "up_front")
RUNNING = ("bound", "full", "sides", "load")
_FOR_SUMS = ("curve_id", "working")
_UNCOUNTED = 1e9  # in place of a system's accelerators, so that it comes after all that have a count


class OptionRow(NamedTuple):
    row: SheetRow
    point: Point
    order: tuple[float, ...]  # among equals
    contends: bool = True  # an own curve does not


def serving(sizing: Sizing) -> list[Curve]:
    """The curves that some demand could be served by, best first."""
    selection, scores = sizing.selection, sizing.scores
    meeting = np.flatnonzero(scores.per_curve(np.logical_or, scores.qualifies)).tolist()
    comparable = dict.fromkeys(selection.shown[at] for at in meeting if at not in selection.apart)
    return list(dict.fromkeys([*(fleet.curve for fleet in sizing.fleets if fleet.curve in comparable), *comparable]))


def online_points(sizing: Sizing, curve: Curve) -> dict[int, Point]:
    """By their places in the scores."""
    start = int(sizing.selection.starts[sizing.selection.positions[curve.id]])
    return {at: point for at, point in enumerate(curve.points, start) if sizing.scores.online[at]}


def about(name: str, curve: Curve, point: Point) -> dict[str, object]:
    figures = {"concurrency": point.concurrency, "system_tps": round(point.system_tps, DECIMALS)}
    return figures | {"name": name, "label": wording.named(curve), "curve_id": curve.id}


def add_option(options: LiveSheet, name: str, curve: Curve, point: Point) -> SheetRow:
    cells = {"system_tps": point.system_tps, "used": point.accelerators_used, "standing": cited_standing(curve)}
    return options.add(**about(name, curve, point) | cells)


def own_options(
    sizing: Sizing, curve: Curve, need: SheetRow, options: LiveSheet, points: LiveSheet, prices: Prices
) -> list[OptionRow]:
    """`need` is the application's row of workings."""
    scores, name, online = sizing.scores, need.values["name"], online_points(sizing, curve)
    ladder = Block(
        [
            points.add(**about(name, curve, one), meets=int(scores.qualifies[at]), text=measured(one, [sizing.query]))
            for at, one in online.items()
        ]
    )
    position, found = sizing.selection.positions[curve.id], []
    highest: SheetRow | None = None
    for at, point in sorted(online.items(), key=lambda pair: -pair[1].concurrency):
        if not scores.qualifies[at]:
            continue
        row = add_option(options, name, curve, point)
        _size(row, need, ladder, sizing.rates.most_systems.get(curve.id))
        prices.price(row, point, need["length"])
        highest = row if scores.at_highest_load[at] else highest
        bounded = highest and AND(row["working"] > 1, row["at_load"].eq("meets"), highest["at_load"].ne("dropped"))
        row["bound"] = IF(bounded or False, "at most", "")
        tokens = row["system_tps"] * 3600 * prices.utilization
        row["per_million"] = IF(row["each"].eq(""), "", row["each"] / row["paid"] / tokens * 1e6)
        order = (
            -point.system_tps,
            float(np.nan_to_num(scores.ttft[at], nan=np.inf)),
            sizing.selection.id_order[position],
        )
        found.append(OptionRow(row, point, order, bool(sizing.selection.contenders[position])))
    return found


def _size(row: SheetRow, need: SheetRow, ladder: Block, offered: int | None) -> None:
    users, tokens = need["in_flight"] / row["concurrency"], need["tokens"] / row["system_tps"]
    row.fill(need=MAX(users, tokens), by_tokens=IF(tokens > users, 1, 0))
    row["working"] = whole_systems(row["need"] * need["margin"])
    by_tokens, working = row["by_tokens"] > 0, row["working"]
    row.fill(systems=working + need["spares"], full=row["need"] / working)
    row["load"] = ROUND(IF(by_tokens, need["tokens"], need["in_flight"]) / working, DECIMALS)
    find_sides(row, lambda search: IF(by_tokens, search(ladder["system_tps"]), search(ladder["concurrency"])))
    at_load = verdict(row, ladder["meets"])
    row.fill(
        at_load=IF(row["systems"] > offered, "dropped", at_load) if offered else at_load,
        sides=either_side(row, ladder["text"]),
    )


def is_like(point: Point, order: Order) -> bool:
    """Whether the point uses the hardware that the order buys."""
    fleet = order.fleet
    same_power = not point.power_kw or bool(np.isclose(point.power_kw * fleet.systems, fleet.power_kw or 0))
    count = point.accelerators_used and point.accelerators_used * fleet.systems
    return point.curve_id == fleet.curve.id and (count or None) == (fleet.accelerators or None) and same_power


def choose(need: SheetRow, options: Sequence[OptionRow], looked_up: Sequence[str], held: Order | None) -> None:
    """Bring the best option's figures to `need`. Of a `held` order, only the number of systems may change."""
    keys = (*FIGURES, *_FOR_SUMS, *looked_up)
    rivals = [one for one in options if one.contends and (held is None or is_like(one.point, held))]
    if not rivals:
        need.fill(**dict.fromkeys(keys, ""), place=0, outlay=0, priced=0)
        return
    block = Block([one.row for one in options if one.contends])
    if "priced" not in need.values:
        need["priced"] = IF(COUNT(block["each"]) > 0, 1, 0)
    rows = [one.row for one in sorted(rivals, key=lambda one: one.order)]
    for order, row in enumerate(rows, 1):
        size = row["systems"] * (row["used"] if row.values["used"] else _UNCOUNTED)
        by_cost = IF(row["each"].eq(""), "", ROUND(row["hourly_cost"], 9))
        row.fill(order=order, outlay=IF(row["at_load"].eq("dropped"), "", IF(need["priced"] > 0, by_cost, size)))
    need["outlay"] = MIN(block["outlay"])
    for row in rows:
        # Accelerators, then systems, then the room that is left.
        size = row["systems"] * ((row["used"] if row.values["used"] else 1e4) * 1e3 + 1)
        room = N(row["full"]) / 2 if looked_up else 0
        row["tie"] = IF(row["outlay"].eq(need["outlay"]), size + room, "")
    need["tie"] = MIN(block["tie"])
    for row in rows:
        row["last_tie"] = IF(row["tie"].eq(need["tie"]), row["order"], "")
    need["place"] = IF(COUNT(block["last_tie"]) > 0, MATCH(MIN(block["last_tie"]), block["last_tie"]), 0)
    need.fill(**{key: IF(need["place"] > 0, INDEX(block[key], need["place"]), "") for key in keys})
