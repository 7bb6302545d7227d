"""The price at which a fleet would cost what the cheapest one does."""

import numpy as np

from dashboard.analysis.curves import Floats, positive
from dashboard.analysis.query.rates import HOURS_PER_YEAR
from dashboard.analysis.ranking.scoring import Scores


def break_even_prices(scores: Scores, systems: Floats, cheapest: float) -> Floats:
    """Per qualifying point, in the unit of its curve's quote, or per system-hour if it has none; NaN elsewhere.

    Below zero where electricity alone costs more.
    """
    selection = scores.selection
    terms = np.tile([0.0, 1.0, 0.0], (len(selection.shown), 1))
    for curve_id, quote in scores.rates.quotes.items():
        if quote.per != "system-hour" and (position := selection.positions.get(curve_id)) is not None:
            hours = quote.years * HOURS_PER_YEAR if quote.years else 1
            terms[position] = (quote.per == "accelerator-hour", hours, quote.electricity or 0)
    per_accelerator, hours_paid, electricity = terms[selection.owners].T
    units = systems * np.where(per_accelerator > 0, positive(selection.measures["accelerators_used"]), 1)
    power = np.where(electricity > 0, electricity * selection.measures["power_kw"], 0)
    comparable = scores.qualifies & ~np.isin(selection.owners, list(selection.apart))
    return np.where(comparable, (cheapest / units - power) * hours_paid, np.nan)
