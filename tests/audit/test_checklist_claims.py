"""Compare's checklist, its warnings and its kinds of claim, against the columns of the two readings."""

import random
from functools import cache
from itertools import combinations

from dashboard.analysis.compare.comparability import checklist, comparability_line
from dashboard.analysis.compare.ratios import Pair
from dashboard.analysis.compare.wording import statement
from dashboard.analysis.query.rates import NO_RATES
from tests.audit.asked import answers
from tests.audit.markets import Market, Met
from tests.builders import ask, curve, results_of

# For each fact: its column, and the values that a fictional curve may have.
FACTS = {
    "Accelerator": ("accelerator", ["NVIDIA B200", "NVIDIA H200", "AMD MI355X", "Unicorn", None]),
    "Accelerators used": ("accelerators_used", [8, 4, None]),
    "Nodes used": ("nodes_used", [1, 2, None]),
    "Precision": ("precision", ["FP8", "fp8", "FP4", None]),
    "Speculative decoding": ("speculative_decoding", ["off", "MTP", None]),
    "Software": ("software", ["Quill 1.2", "Quill 1.3", None]),
    "Cooling": ("cooling", ["air", "liquid", None]),
    "Division": ("division", ["Standardized", "Serviced"]),
    "Review status": ("status", ["verified", "provisional"]),
    "Availability": ("availability", ["Available", "Preview", None]),
    "Submitter": ("organization", ["Acme", "Bolt"]),
}
SOFTWARE = ("Precision", "Speculative decoding", "Software")
WARNED_OF = (*SOFTWARE, "Division", "Review status", "Availability")


def verdict(title, points):
    values = [getattr(point, FACTS[title][0]) for point in points]
    if title == "Software":
        values = [value if value and any(map(str.isdigit, value)) else None for value in values]
    if len({str(value).lower() for value in values if value is not None}) > 1:
        return "differs"
    return "not disclosed" if None in values else "same"


@cache
def fictional():
    """Precision and the accelerators used change along a curve, so that it matters which point is described."""
    draw, found = random.Random(4), []

    def some(titles):
        return {column: draw.choice([values[0]] * 4 + values) for column, values in map(FACTS.get, titles)}

    for _ in range(60):
        curves = []
        for name in "ABC":
            figures = [(draw.uniform(10, 90), draw.uniform(500, 9000), draw.uniform(50, 900)) for _ in range(4)]
            points = [(*one, some(["Precision", "Accelerators used"])) for one in figures]
            curves.append(curve(name, *points, **some(FACTS)))
        market = Market(results_of(*curves), "fable", "system", {}, draw.randint(400, 900), draw.randint(5, 40), 95)
        found.append((market, ask(market.results, **market.query)))
    return found


def compared(markets):
    for market, found in markets:
        for both in combinations(market.ranked(), 2):
            yield Pair(*both, found.query, NO_RATES), list(map(market.reading, both))


def test_the_checklist_and_the_warnings_describe_the_two_readings(published):
    met = Met()
    real = [one for one in answers(published) if one[0].results is published and one[0].rank_by == "system"]
    for pair, points in compared([*fictional(), *real]):
        checks = checklist(pair.readings)
        found = {finding.fact.title: finding.verdict for check in checks for finding in check.findings}
        # Published accelerators have several spellings each, which only their ordinary tests can vouch for.
        for title in (title for title in FACTS if title != "Accelerator" or points[0].model == "fable"):
            assert found[title] == verdict(title, points), title
            met[found[title]] += 1
        for check in checks:
            assert (check.verdict == "same") == all(finding.verdict == "same" for finding in check.findings)
        said = statement(pair)
        for title in WARNED_OF:
            text, name, expected = " ".join(said.cautions), title.lower(), verdict(title, points)
            met.says(text, f"They differ in [^.]*{name}", expected == "differs", "warned")
            met.says(text, f"Not disclosed for one or both: [^.]*{name}", expected == "not disclosed", "hidden")
            met.says(said.common_ground or "", f"^Same [^.]*{name}", expected == "same" and title in SOFTWARE, "shared")
    met.check(6)


def test_the_one_line_about_all_ranked_systems():
    met = Met()
    for market, found in fictional():
        points, text = list(map(market.reading, market.ranked())), comparability_line(found) or ""
        for title in ("Accelerators used", *WARNED_OF) if len(points) > 1 else ():
            met.says(text, f"differ in [^.]*{title.lower()}", verdict(title, points) == "differs", "differs")
            silent = any(verdict(title, [point]) == "not disclosed" for point in points)
            met.says(text, f"disclose [^.]*{title.lower()}", silent, "not disclosed")
    met.check(2)


def kind_of_claim(points):
    chips, size = [point.accelerator for point in points], verdict("Accelerators used", points)
    if None in chips or (chips[0] == chips[1] and size == "not disclosed"):
        return "Hardware not fully disclosed"
    if chips[0] != chips[1]:
        makers = {chip.split()[0] for chip in chips}
        kind = "Rivals" if len(makers) == 2 else "One chip vendor's generations"
        return ("Different accelerators" if "Unicorn" in makers else kind) + ", at different sizes" * (
            size == "differs"
        )
    if size == "differs":
        return "Different sizes"
    software = [verdict(title, points) for title in SOFTWARE]
    if "differs" in software:
        return "Same hardware, other software"
    return (
        "Same hardware, software not fully disclosed" if "not disclosed" in software else "Same hardware and software"
    )


def test_the_kind_of_claim():
    met = Met()
    for pair, points in compared(fictional()):
        assert statement(pair).claim.kind == kind_of_claim(points)
        met[kind_of_claim(points).removesuffix(", at different sizes")] += 1
    met.check(8)
