"""Curves, prices, a ranking and limits, with their readings by plain loops. No logic comes from the product."""

import math
import random
import re
from collections import Counter
from dataclasses import dataclass, replace

from tests.audit.by_hand import figure
from tests.builders import curve, results_of

UNITS = {
    "system": "tokens/s",
    "accelerator": "tokens/s per accelerator",
    "kw": "tokens/s per kW",
    "dollar": "tokens per dollar",
}
PERCENTILES = (50, 90, 95, 99)
NUMBER = r"\d[\d,]*(?:\.\d+)?"


@dataclass(frozen=True)
class Market:
    results: object
    model: str
    rank_by: str
    prices: dict  # by curve ID: a price, what it is per, and for a purchase its years and the price of a kWh
    wait: float  # infinite if there is no limit
    floor: float  # 0 if there is none
    percentile: int

    @property
    def query(self):
        limits = {"max_ttft": self.wait, "min_interactivity": self.floor}
        asked = {name: value for name, value in limits.items() if 0 < value < math.inf}
        return asked | {"model": self.model, "rank_by": self.rank_by, "ttft_percentile": self.percentile}

    @property
    def unlimited(self):
        return self.wait == math.inf and not self.floor

    def ttft(self, point):
        """A higher percentile stands in for a missing one."""
        figures = (getattr(point, f"ttft_p{at}_ms") for at in PERCENTILES if at >= self.percentile)
        return next(filter(None, figures), math.inf)

    def meets(self, point):
        return self.ttft(point) <= self.wait and point.interactivity >= self.floor

    def at(self, **limits):
        return replace(self, **limits)

    @property
    def curves(self):
        return [one for one in self.results.of_model(self.model).curves if not one.id.startswith("own-")]

    @property
    def own(self):
        return [one for one in self.results.of_model(self.model).curves if one.id.startswith("own-")]

    def value(self, point):
        divisor = {"system": 1, "accelerator": point.accelerators_used, "kw": point.power_kw}.get(self.rank_by)
        if self.rank_by == "dollar" and point.curve_id in self.prices:
            price, per, years, electricity = self.prices[point.curve_id]
            if per == "purchase":
                price = price / years / 8760 + (electricity or 0) * (point.power_kw or 0)
            divisor = price * (point.accelerators_used if per == "accelerator-hour" else 1) / 3600
        return point.system_tps / divisor if divisor else None

    def merit(self, point):
        return self.value(point) or point.system_tps

    def reading(self, one):
        return max((point for point in one.steps if self.meets(point)), key=self.merit, default=None)

    def score(self, one):
        point = self.reading(one)
        return point and self.value(point)

    def ranked(self, curves=None):
        return sorted(filter(self.score, curves or self.curves), key=self.score, reverse=True)

    def ends(self, one):
        return self.reading(one).concurrency == max(point.concurrency for point in one.steps)

    def stretch(self, point):
        """The factor by which the limits must loosen to admit it."""
        return max(self.ttft(point) / self.wait if self.wait < math.inf else 0, self.floor / point.interactivity)

    def following(self, one):
        later = [point for point in one.steps if point.concurrency > self.reading(one).concurrency]
        return min(later, key=lambda point: point.concurrency, default=None)

    def estimate(self, one):
        """The value where a straight line to the next point leaves the limits, if that is more than the reading."""
        here, there = self.reading(one), self.following(one)
        if there is None or self.value(there) <= self.value(here):
            return None
        inside, outside = 0, 1
        for _ in range(45):
            share = (inside + outside) / 2
            wait = self.ttft(here) + share * (self.ttft(there) - self.ttft(here))
            speed = here.interactivity + share * (there.interactivity - here.interactivity)
            inside, outside = (share, outside) if wait <= self.wait and speed >= self.floor else (inside, share)
        return self.value(here) + inside * (self.value(there) - self.value(here))

    def gap(self, ahead, behind):
        if not self.estimate(behind):
            return None
        left = (self.estimate(ahead) or self.score(ahead)) - self.estimate(behind)
        decides = left < (self.score(ahead) - self.score(behind)) / 2
        return (self.reading(behind).concurrency, self.following(behind).concurrency) if decides else None

    def at_equal_load(self, first, second):
        shared = [(a, b) for a in first.steps for b in second.steps if a.concurrency == b.concurrency]
        return [self.value(a) / self.value(b) for a, b in shared if self.value(a) and self.value(b)]

    def level(self, first, second):
        return close(self.score(first) / self.score(second))

    def hollow(self, first, second):
        """One leads the other, although they are level at equal load."""
        ratios = self.at_equal_load(first, second)
        return len(ratios) >= 3 and all(map(close, ratios)) and not self.level(first, second)

    def allowing(self, text):
        """Under the limits that a sentence names."""
        wait, floor = re.search(rf"({NUMBER}) ms", text), re.search(rf"({NUMBER}) tokens/s per user", text)
        return self.at(wait=figure(wait[1]) if wait else self.wait, floor=figure(floor[1]) if floor else self.floor)


def close(ratio):
    return max(ratio, 1 / ratio) < 1.05


def shows(text, value, bound=""):
    """Whether a figure is the value, to the last digit that it prints. A bound must be on its true side."""
    error = (figure(text) - value) * 10 ** len(text.partition(".")[2])
    low, high = {"": (-0.5, 0.5), "at least ": (-1, 0), "at most ": (0, 1)}[bound]
    return low - 1e-4 <= error <= high + 1e-4


class Met(Counter):
    """Counts the sentences that a test came across, so that it cannot pass by meeting none."""

    def says(self, text, pattern, expected, name=None):
        """The text has the pattern if and only if that is expected. `#` stands for a number. Returns the match."""
        found = re.search(pattern.replace("#", f"({NUMBER})"), text)
        assert bool(found) == bool(expected), (pattern, text)
        self[name or pattern] += bool(found)
        return found

    def check(self, count):
        assert len(self) == count and all(self.values()), self


def markets(published):
    draw = random.Random(12)
    shelves = [(published, model, 14 if count > 1 else 3) for model, count in sorted(published.curve_counts.items())]
    for results, model, count in [*shelves, *((_fictional(draw), "fable", 3) for _ in range(20))]:
        # The prices are random numbers, not quotes.
        curves = results.of_model(model).curves
        for rank_by in UNITS:
            for _ in range(count):
                quote = _price(draw)
                prices = {one.id: quote if draw.random() < 0.7 else _price(draw) for one in curves}
                prices = {key: price for key, price in prices.items() if draw.random() < 0.9}
                wait = round(10 ** draw.uniform(*((2, 3.4) if model == "fable" else (2.3, 4.2))))
                floor = draw.randint(5, 110)
                limits = draw.choice([*[(wait, floor)] * 9, (wait, 0), (math.inf, floor), (math.inf, 0)])
                yield Market(results, model, rank_by, prices, *limits, draw.choice((95, *PERCENTILES)))


def _price(draw):
    if (per := draw.choice(["system-hour", "accelerator-hour", "purchase"])) == "purchase":
        return draw.randint(3, 30) * 10_000, per, draw.randint(3, 5), draw.choice([None, 0.15])
    return draw.uniform(1, 9), per, None, None


def _fictional(draw):
    """Five curves that rise and fall, each with loads left out. Most follow one shape, and some run on more chips."""
    shape = [draw.uniform(500, 2500) * (1 + step) for step in range(8)]
    curves = []
    for name in ("A", "B", "C", "D", "own-E"):
        spread, chips = draw.choice([1.04, 1.04, 1.04, 1.8]), draw.choice([8, 8, 8, 16])
        kw = draw.choice([1.25, 1.25, 1.25, 2, None])
        points = []
        for step in sorted(draw.sample(range(8), draw.choice([2, 4, 5, 6, 7, 8]))):
            used = chips // 2 if step < 2 else chips
            columns = {"concurrency": 2**step, "accelerators_used": used, "power_kw": kw and kw * used}
            speed, wait = draw.uniform(60, 160) / (1 + step / 3), draw.uniform(50, 500) * (1 + step / 2)
            for percentile, factors in ((50, (0.3, 0.7)), (90, (0.7, 1)), (99, (1, 2))):
                columns[f"ttft_p{percentile}_ms"] = wait * draw.uniform(*factors)
            points.append((speed, shape[step] * draw.uniform(1, spread), wait, columns))
        curves.append(curve(name, *points, accelerators=chips))
    return results_of(*curves)
