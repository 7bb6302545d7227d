"""The first sheet: the headline figures as they are now, beside those that were exported."""

from collections.abc import Sequence
from typing import Any

from dashboard.analysis.plan.frontier import CAP_SLACK
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.query.rates import Rates
from dashboard.exports.spreadsheet.cells import TENTHS
from dashboard.exports.spreadsheet.live.columns import PLAN, PRICES, SUMMARY, SUMMARY_COLUMNS
from dashboard.exports.spreadsheet.live.table import Block, LiveSheet, SheetRow
from dashboard.exports.spreadsheet.live.terms import COUNTIF, IF, ISNUMBER, JOIN, OR, SUM, Expression, N

_CORRECT = "Correct the rows that are marked: figures must be plain numbers, and hours whole, as in 08:00-20:00."
_MOST_LISTED = 12
_SEARCH = "After a change, open this workbook on the Plan page, which may find a cheaper plan."


class Summary:
    """Without a `plan`, it is of a single demand, which has neither budget nor cap."""

    def __init__(self, plan: Portfolio | None, rates: Rates) -> None:
        self.table, self._plan, money = LiveSheet(SUMMARY, SUMMARY_COLUMNS), plan, rates.currency
        self.settings: dict[str, SheetRow] = {}
        self._year = self._add(f"Cost a year ({money})", is_headline=True)
        self._year.looks["item"] = {"is_headline": True}
        self._up_front = self._add(f"Due up front ({money})")
        self._three_years = self._add(f"Cost over three years ({money})")
        if plan:
            self._setting("budget", f"Budget a year ({money})", plan.query.budget)
            self._share = self._add("Share of the budget", number="0.0%")
            self._budget = self._add("Against the budget")
        self._systems, self._accelerators = self._add("Systems"), self._add("Accelerators in use")
        self._power = self._add("Provisioned power (kW)", number=TENTHS)
        if plan:
            self._setting("power_cap", "Power cap (kW)", plan.query.power_cap, number=TENTHS)
            self._cap = self._add("Against the cap")
        self._unsure, self._unserved = (
            self._add("Fleets that may miss your limits"),
            self._add("Applications not served"),
        )
        self._setting("utilization", "Utilisation", rates.utilization, number="0%")
        self.settings["utilization"]["note"] = "It changes the cost per million tokens, not a fleet or its cost."
        typed = N(self.settings["utilization"]["now"])
        self.utilization = IF(typed > 0, typed, 1)

    def _add(self, item: str, **look: Any) -> SheetRow:
        row = self.table.add(item=item)
        row.looks = {"now": look, "exported": {"number": look.get("number")}}
        return row

    def _setting(self, name: str, item: str, value: float | None, **look: Any) -> None:
        self.settings[name] = row = self._add(item, **look)
        row.looks["now"] = look | {"input": True}
        row["now"] = value

    def fill(self, rows: Block, needs: Block, total: SheetRow, faulty: Expression, lost: Expression) -> None:
        """`lost`: a system that was held for the cap no longer serves its demand."""
        year, self._unserved["now"] = total["annual_cost"], SUM(needs["unserved"])
        unserved, withheld = self._unserved["now"] > 0, OR(faulty, lost)
        for row, figure in (
            *((self._year, year), (self._systems, total["systems"])),
            *((self._accelerators, total["accelerators"]), (self._power, total["power_kw"])),
        ):
            row["now"] = IF(ISNUMBER(figure), figure, "not known")
        self._up_front["now"] = IF(ISNUMBER(total["up_front"]), total["up_front"], IF(ISNUMBER(year), 0, "not known"))
        self._up_front["note"] = IF(
            ISNUMBER(total["up_front"]), "The cost a year spreads it over its years of use.", ""
        )
        self._three_years["now"] = IF(ISNUMBER(year), 3 * year, "not known")
        self._systems["note"] = IF(total["bound"].eq(""), "", "At most: a curve ends before your limits do.")
        self._unsure["now"] = COUNTIF(rows["at_load"], "unsure")
        self._unsure["note"] = IF(self._unsure["now"] > 0, f"{PLAN} has the points either side of each load.", "")
        self._power["note"] = IF(OR(withheld, ISNUMBER(total["power_kw"])), "", f"Enter the missing kW in {PRICES}.")
        remark = IF(
            ISNUMBER(year), self._held(SUM(rows["power_kw"])), f"Not every fleet has a price: enter quotes in {PRICES}."
        )
        remark = JOIN(IF(unserved, "It leaves out the applications that are not served. ", ""), remark)
        remark = IF(lost, f"A system that was chosen for the cap no longer serves its demand. {_SEARCH}", remark)
        self._year["note"] = IF(faulty, _CORRECT, remark)
        if self._plan:
            doubtful = OR(unserved, self._plan.incomplete)
            for row, name, key in ((self._budget, "budget", "annual_cost"), (self._cap, "power_cap", "power_kw")):
                most = self.settings[name]["now"]
                unless_over = IF(OR(doubtful, total[key].eq("")), "unknown", "within")
                verdict = IF(SUM(rows[key]) > most * (1 + CAP_SLACK), "over", unless_over)
                row["now"] = IF(
                    most.eq(""), "", IF(OR(withheld, self._plan.lacks_a_quote, N(most) <= 0), "unknown", verdict)
                )
            budget = self.settings["budget"]["now"]
            self._share["now"] = IF(N(year) * N(budget) > 0, year / budget, "")
        for row in self.table.rows:
            row["exported"] = row.values["now"]

    def _held(self, power_kw: Expression) -> Expression | str:
        """What the total assumes that the page would search for again."""
        plan = self._plan
        if plan is None:
            return ""
        sharing = plan.query.share and len(plan.entries) > 1
        held = ["Which applications may share"] * sharing + ["Which systems keep the cap"] * plan.is_capped
        held += ["Which alternatives count"] * bool(plan.choices and not plan.is_each_best)
        text = f"Kept as exported: {'; '.join(held).lower()}. {_SEARCH}" if held else ""
        text += " It leaves out the entries that were at fault." * plan.has_faults
        over = "It is over the cap. Open this workbook on the Plan page, which looks for a plan that keeps it."
        cap = N(self.settings["power_cap"]["now"])
        return IF((cap > 0) * (power_kw > cap * (1 + CAP_SLACK)), over, text.strip())

    def list_fleets(self, rows: Sequence[SheetRow], currency: str) -> None:
        self.table.add()
        title = self.table.add(item="Applications", now=f"A year ({currency})", exported="As exported", note="Fleet")
        title.looks = {column.key: {"is_total": True} for column in SUMMARY_COLUMNS}
        for row in rows[:_MOST_LISTED]:
            doubt = IF(row["at_load"].eq("unsure"), ", which may miss your limits", "")
            fleet = IF(row["systems"].eq(""), row["label"], JOIN(row["systems"], " of ", row["label"], doubt))
            self.table.add(
                item=row.values["name"], now=row["annual_cost"], exported=row.values["annual_cost"], note=fleet
            )
        if len(rows) > _MOST_LISTED:
            self.table.add(item=f"And {len(rows) - _MOST_LISTED:,} more", note=f"See {PLAN}.")
        self.table.add()
        self.table.add(item="To try other figures", note=f"Type into the shaded cells here, in {PLAN} and in {PRICES}.")
