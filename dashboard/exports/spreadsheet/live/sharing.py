"""A fleet that several applications share, as formulas: each hour is sized for their sum, at each measured point."""

from collections.abc import Mapping, Sequence

import numpy as np

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.at_load import DECIMALS
from dashboard.analysis.plan.order import Order
from dashboard.exports.spreadsheet.live.at_load import either_side, find_sides, measured, verdict, whole_systems
from dashboard.exports.spreadsheet.live.options import OptionRow, about, add_option, choose, online_points
from dashboard.exports.spreadsheet.live.prices import Prices
from dashboard.exports.spreadsheet.live.table import Block, LiveSheet, SheetRow
from dashboard.exports.spreadsheet.live.terms import (
    AND,
    IF,
    INDEX,
    LEAST_OF,
    MAX,
    MIN,
    MOD,
    MOST_OF,
    NEVER,
    OR,
    ROUND,
    SUM,
    SUM_OF,
    Expression,
    N,
    among,
    places,
    term,
)
from dashboard.results.point import Point

_WHOLE_DEMAND = 1e6  # users and tokens have no common unit, so points are ordered by how much of this they carry


def periods(members: int) -> int:
    """Demand changes only where an application starts or stops."""
    return min(24, 2 * members)


class SharedFleet:
    """`needs` are all applications' rows of workings, and `row` is this fleet's."""

    def __init__(self, members: Mapping[Entry, SheetRow], needs: Block, row: SheetRow) -> None:
        self._members, self._needs, self.row = members, needs, row
        sizing = next(iter(members)).sizing
        assert sizing
        self._sizing = sizing
        row["key"] = "".join(one.values["key"] for one in members.values())
        self._belongs = among(needs["key"], row["key"])
        ends = [one[key] for one in members.values() for key in ("start", "end")]
        self._hours: Sequence[Expression | int] = ends if periods(len(members)) < 24 else range(24)
        row.fill(
            spares=MOST_OF(self._belongs * needs["spares"]),
            priced=IF(MOST_OF(self._belongs * needs["priced"]) > 0, 1, 0),
        )
        in_use = [MOST_OF(self._active(hour)) for hour in range(24)]
        row["length"] = SUM(*in_use)

    def _active(self, hour: Expression | int) -> Expression:
        return self._belongs * (MOD(term(hour) - self._needs["start"], 24) < self._needs["length"])

    def size(
        self, curves: Sequence[Curve], options: LiveSheet, hours: LiveSheet, prices: Prices, held: Order | None
    ) -> None:
        ladders = {curve: self._ladder(curve) for curve in curves}
        day = [{curve: self._hour(hour, curve, ladders[curve], hours) for curve in curves} for hour in self._hours]
        found: list[OptionRow] = []
        runs_on: dict[tuple[Curve, int], list[int]] = {}  # the options that include a point's share of a system
        for curve, ladder in ladders.items():
            points = list(ladder.values())
            last = {(point.accelerators_used, point.power_kw): step for step, point in enumerate(points)}
            for step in last.values():
                row = add_option(options, self.row.values["name"], curve, points[step])
                self._buy(row, [hour[curve][step] for hour in day])
                prices.price(row, points[step], self.row["length"])
                position = self._sizing.selection.positions[curve.id]
                found.append(OptionRow(row, points[step], (points[step].power_kw or np.inf, -position, -step)))
                for smaller in range(step + 1):
                    runs_on.setdefault((curve, smaller), []).append(len(found))
        choose(self.row, found, (), held)
        self._day = self._running(day, runs_on)

    def tell_members(self) -> None:
        """Give each application the points around one of its own hours: an unsure one, else the fullest."""
        day = self._day
        for need in self._members.values():
            doubt = day["doubt"] * (MOD(day["hour"] - need["start"], 24) < need["length"])
            telling = LEAST_OF(places(day["doubt"]) + (doubt < MOST_OF(doubt)) * NEVER)
            need["shared_sides"] = IF(self.row["place"] > 0, INDEX(day["sides"], telling), "")

    def _ladder(self, curve: Curve) -> dict[int, Point]:
        """From the smallest share of a system to the largest."""
        points = online_points(self._sizing, curve).items()
        return dict(sorted(points, key=lambda one: (one[1].accelerators_used or np.inf, one[1].power_kw or np.inf)))

    def _hour(
        self, hour: Expression | int, curve: Curve, ladder: Mapping[int, Point], hours: LiveSheet
    ) -> list[SheetRow]:
        needs, queries = self._needs, [entry.query for entry in self._members]
        rows = [
            hours.add(**about(self.row.values["name"], curve, point), text=measured(point, queries))
            for point in ladder.values()
        ]
        head = rows[0]
        for row in rows:
            row["hour"] = hour
        active = self._active(head["hour"])
        head.fill(active=SUM_OF(active), **{key: SUM_OF(active * needs[key]) for key in ("in_flight", "tokens")})
        several = head["active"] > 1
        for row, at in zip(rows, ladder, strict=True):
            missed = (need for one, need in self._members.items() if one.sizing and not one.sizing.scores.qualifies[at])
            row["misses"] = "".join(need.values["key"] for need in missed) or "none"
            users, tokens = needs["in_flight"] / row["concurrency"], needs["tokens"] / row["system_tps"]
            demands = active * ((users >= tokens) * users + (users < tokens) * tokens)
            by_tokens = head["tokens"] / row["system_tps"] > head["in_flight"] / row["concurrency"]
            row.fill(
                meets=IF(SUM_OF(active * among(needs["key"], row["misses"])) > 0, 0, 1),
                need=SUM_OF(demands),
                working=whole_systems(SUM_OF(demands * needs["margin"])),
                by_tokens=IF(several, 0, IF(by_tokens, 1, 0)),
            )
            demand = IF(several, _WHOLE_DEMAND, IF(row["by_tokens"] > 0, head["tokens"], head["in_flight"]))
            row["carries"] = IF(several, ROUND(_WHOLE_DEMAND / MAX(row["need"], 1e-9), DECIMALS), row["concurrency"])
            row["load"] = ROUND(demand / row["working"], DECIMALS)
        block = Block(rows)
        for row, before in zip(rows, (None, *rows), strict=False):
            self._judge(row, before, block, idle=head["active"].eq(0))
        return rows

    @staticmethod
    def _judge(row: SheetRow, before: SheetRow | None, block: Block, idle: Expression) -> None:
        find_sides(row, lambda search: IF(row["by_tokens"] > 0, search(block["system_tps"]), search(block["carries"])))
        row["at_load"] = IF(idle, "idle", IF(row["meets"] > 0, verdict(row, block["meets"]), "dropped"))
        row["sides"] = either_side(row, block["text"])
        at_load = row["at_load"]
        for key, fails in (
            ("fewest", at_load.eq("dropped")),
            ("fewest_sure", OR(at_load.eq("dropped"), at_load.eq("unsure"))),
        ):
            row[key] = MIN(IF(fails, NEVER, row["working"]), before[key] if before else NEVER)

    def _buy(self, option: SheetRow, hours: Sequence[SheetRow]) -> None:
        option["working"] = MAX(*(hour["fewest"] for hour in hours))
        working, sure = option["working"], MAX(*(hour["fewest_sure"] for hour in hours))
        option.fill(
            systems=IF(working < NEVER, working + self.row["spares"], ""),
            at_load=IF(working < NEVER, IF(sure > working, "unsure", "meets"), "dropped"),
        )

    def _running(
        self, day: Sequence[Mapping[Curve, Sequence[SheetRow]]], runs_on: Mapping[tuple[Curve, int], list[int]]
    ) -> Block:
        """Each hour runs at the surest point that fits the fleet. Gives the rows of all hours."""
        place, working = self.row["place"], N(self.row["working"])
        every: list[SheetRow] = []
        for hour in day:
            for curve, rows in hour.items():
                for step, row in enumerate(rows):
                    kept = OR(row["at_load"].eq("meets"), row["at_load"].eq("unsure"))
                    bought = AND(place >= runs_on[curve, step][0], place <= runs_on[curve, step][-1])
                    fit = (
                        row["at_load"].eq("unsure") * (working + 1) + row["working"] + row["need"] / row["working"] / 2
                    )
                    row["fit"] = IF(AND(kept, bought, row["working"] <= working), fit, NEVER)
                fits = Block(rows)["fit"]
                for row in rows:
                    row["full"] = IF(AND(row["fit"] < NEVER, row["fit"].eq(MIN(fits))), row["need"] / working, 0)
                    row["doubt"] = IF(row["full"] > 0, row["full"] + row["at_load"].eq("unsure") * 2, 0)
                every += rows
        block = Block(every)
        self.row.fill(full=IF(place > 0, MAX(block["full"]), ""), sides="", bound="", load="")
        return block
