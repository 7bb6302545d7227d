"""What systems cost per hour: all that ranking needs to know about a buyer's prices."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from dashboard.analysis.curves import Floats


class HourlyRate(NamedTuple):
    """The three parts add up. The last two apply to what the measured point used."""

    per_system: float = 0.0
    per_accelerator: float = 0.0
    per_kw: float = 0.0


class Rates(NamedTuple):
    by_curve: Mapping[str, HourlyRate]
    currency: str = "USD"
    utilization: float = 1.0  # the share of paid hours in which the system works at its reading


NO_RATES = Rates({})


def hourly_costs(rates: Floats, accelerators_used: Floats, power_kw: Floats) -> Floats:
    """Cost per point, from one `HourlyRate` row per point. NaN where a needed figure is missing: never free."""
    per_system, per_accelerator, per_kw = rates.T
    accelerators = np.where(accelerators_used > 0, accelerators_used, np.nan)
    costs = (
        per_system
        + np.where(per_accelerator > 0, per_accelerator * accelerators, 0)
        + np.where(per_kw > 0, per_kw * power_kw, 0)
    )
    return np.where(costs > 0, costs, np.nan)
