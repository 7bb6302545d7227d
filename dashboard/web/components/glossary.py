"""The definitions that help tips and the Guide share."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    meaning: str


TERMS = {
    "throughput": Term("System throughput", "Output tokens per second that the whole system produces, over all users."),
    "interactivity": Term(
        "Interactivity",
        "Tokens per second that one user receives. On single-turn runs it is the pace after the first token that "
        "90% of requests beat; on agentic runs it is the average over whole turns, waiting included.",
    ),
    "ttft": Term(
        "Time to first token",
        "How long a user waits before the reply starts. P95 means that 95 of 100 requests started within that time. "
        "Buyers usually ask for P95; MLPerf's own charts show P90.",
    ),
    "response": Term(
        "Time for the whole reply",
        "From sending a request to its last token, reasoning included; on agentic runs, one turn. It depends on how "
        "long the benchmark's replies are. Type 90 s or 2 min.",
    ),
    "concurrency": Term(
        "Concurrency",
        "Requests in flight at once, or live conversations on agentic runs. People pause to read and type, so one "
        "request in flight usually serves several signed-in users.",
    ),
    "reading": Term(
        "Reading",
        "The best measured point that meets all of your limits. It is never interpolated. Per-accelerator and "
        "per-kW figures divide by what that point used. Load × speed per user need not equal throughput: each is "
        "measured on its own, and a user also spends time waiting.",
    ),
    "status": Term(
        "Review status",
        "Verified results have finished MLCommons' peer review. Provisional ones are public while still in review, "
        "and may change. Unverified ones have no review on record, or were withdrawn.",
    ),
    "availability": Term(
        "Availability",
        "Available systems are on sale and shipping. Preview systems must become Available within 180 days of "
        "publication. RDI (research, development or internal) carries no promise.",
    ),
    "division": Term(
        "Division",
        "Standardized runs an equivalent of the reference model with full disclosure. Serviced measures a public "
        "commercial API. RDI is experimental, and may alter the model. Compare within one division.",
    ),
    "level": Term(
        "Level",
        "Under 5% apart. The rules allow that much between two runs of one system, so a smaller lead is no lead.",
    ),
}
