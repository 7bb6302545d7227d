"""Readings by plain loops, with no logic from the product, and requirements to try them on."""

from tests.builders import curve, results_of


def figure(text):
    return float(text.replace(",", ""))


def meets(point, wait, floor):
    return point.ttft_p95_ms <= wait and point.interactivity >= floor


def best(one, wait, floor):
    passing = [point for point in one.steps if meets(point, wait, floor)]
    return max(passing, key=lambda point: point.system_tps, default=None)


def twins(first, second):
    shared = [(a.system_tps, b.system_tps) for a in first.steps for b in second.steps if a.concurrency == b.concurrency]
    return len(shared) >= 3 and all(max(pair) / min(pair) < 1.05 for pair in shared)


def cases(published, draw):
    for model in sorted(published.curve_counts):
        for _ in range(20):
            yield published, model, round(10 ** draw.uniform(2.3, 4.2)), draw.randint(5, 90)
    for _ in range(12):
        shape = [draw.uniform(500, 9000) for _ in range(7)]
        points = (
            [(draw.uniform(10, 120), tps * draw.uniform(1, spread), draw.uniform(50, 2000)) for tps in shape]
            for spread in (1.04, 1.04, 1.6)
        )
        results = results_of(*(curve(name, *some) for name, some in zip("ABC", points, strict=True)))
        for _ in range(6):
            yield results, "fable", draw.randint(200, 2000), draw.randint(5, 90)
