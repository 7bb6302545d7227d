"""The words that a lot's form is sent out with. Whatever else stands beside its answers, a bidder wrote."""

import re

SECTIONS = {
    "Your offer": {
        "bidder": "Your company.",
        "system": "Your name for the configuration.",
        "accelerator": "The chip's maker and model.",
        "accelerators": "In one system, as it was measured.",
        "quantity": "Enough for the demand, with any spares.",
        "availability": "As the benchmark defines it. RDI does not qualify.",
        "available_by": "As YYYY-MM-DD. A Preview system needs one.",
    },
    "Your price": {
        "price": "A number alone, for one system or one accelerator.",
        "per": "purchase is the price to buy one system.",
        "currency": "Bids are in {currency}. No price is converted.",
        "years": "Of the contract or support. It does not change the ranking.",
        "billing": "when-used if only the lot's hours are charged. Empty means always.",
        "remarks": "Anything else that the buyer should know, such as a charge that the price leaves out.",
    },
    "Your result": {
        "result_id": "If MLCommons has published it. If it is verified, all below may stay empty.",
        "promise": "Unless it is verified: will you have MLCommons review it?",
        "division": "Only Standardized qualifies.",
        "source_kind": "What measured the points below.",
        "percentile": "Of the times below. This lot asks for P{percentile}.",
        "precision": "Of the weights.",
        "software": "The serving software and its version.",
    },
}
# The sections of the sheet of instructions.
HOW_TO, ASKED_FOR, CLAUSES, JUDGED = "How to respond", "What is asked for", "Clauses", "How bids are judged"
_INSTRUCTION = re.compile(rf"{HOW_TO}|{ASKED_FOR}|{CLAUSES}|Step \d|Lot \d.*|\d+\. .*")
_CLOSING_ROWS = 3  # the last section's title, its text and the trademark
ASKED = "Operating point"  # heads our own words in a report's flat sheet
POINTS = "Your measured points"
ABOUT_POINTS = (
    "A row for each run of one system, at least {least} without a result ID. The load is in {unit}. "
    "Throughput counts output tokens only. Power is provisioned (rated)."
)
_TEXTS = (*SECTIONS, *(hint for hints in SECTIONS.values() for hint in hints.values()), POINTS, ABOUT_POINTS)
_PRINTED = re.compile("|".join(r"[\w ]{1,40}".join(map(re.escape, re.split(r"{\w+}", text))) for text in _TEXTS))


def is_printed(text: str) -> bool:
    return bool(_PRINTED.fullmatch(text))


def added_to_instructions(rows: list[list[str]]) -> list[list[str]]:
    """Of that sheet's filled rows, the cells that it did not come with. A change to our own words does not show."""
    labels = [cells[0] for cells in rows]
    start = labels.index(HOW_TO)
    closing = labels.index(JUDGED) if JUDGED in labels else len(rows)

    def printed_cells(place: int) -> int:
        if start <= place < closing:
            return 2 if _INSTRUCTION.fullmatch(labels[place]) else 0
        return int(place < closing + _CLOSING_ROWS)

    return [cells[printed_cells(place) :] for place, cells in enumerate(rows)]
