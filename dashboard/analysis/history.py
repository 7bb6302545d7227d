"""The history in words, for the page and the terminal."""

from collections.abc import Sequence

from dashboard.results.history import PER_ACCELERATOR, WHOLE_SYSTEM, InferenceResult, Round
from dashboard.results.metrics import amount
from dashboard.results.text import counted


def size(result: InferenceResult) -> str:
    if result.accelerators is None:
        return "an unstated number of accelerators"
    return counted(result.accelerators, "accelerator") if result.accelerators else "CPUs alone"


def dated(round: Round) -> str:
    if round.date is None:
        return "not known"
    return f"{round.date} ({'commit' if round.date_basis == 'repository commit' else 'announced'})"


def candidates(round: Round) -> str:
    some = round.candidates_with_figure < round.candidates
    return f"{round.candidates:,}" + (f" ({round.candidates_with_figure:,} with tokens/s)" if some else "")


def division_and_availability(result: InferenceResult) -> str:
    availability = (result.availability or "availability not stated").casefold()
    return f"{result.division} division, {availability.replace('rdi', 'RDI').replace('preview', 'Preview')}"


def headline(rounds: Sequence[Round]) -> str:
    winners = WHOLE_SYSTEM.winners(rounds)
    if not winners:
        return "There are no MLPerf Inference results to show."
    round, best = max(winners, key=lambda winner: WHOLE_SYSTEM.value(winner[1]))
    figure = amount(WHOLE_SYSTEM.value(best))
    return f"The best Llama 2 70B 99.9% Server result is {figure} tokens/s, in v{round.round} on {size(best)}."


def summary(rounds: Sequence[Round]) -> str:
    """Where the newest round stands, and how much of the growth is left per accelerator."""
    sentences = []
    if winners := WHOLE_SYSTEM.winners(rounds):
        round, newest = winners[-1]
        if WHOLE_SYSTEM.value(newest) < max(WHOLE_SYSTEM.value(result) for _, result in winners):
            figure = amount(WHOLE_SYSTEM.value(newest))
            sentences.append(f"The newest round, v{round.round}, is lower: {figure} on {size(newest)}.")
    if len(winners := PER_ACCELERATOR.winners(rounds)) > 1:
        first, last = (f"{amount(PER_ACCELERATOR.value(b))} in v{r.round}" for r, b in (winners[0], winners[-1]))
        sentences.append(f"Systems differ in size: per accelerator, the best tokens/s went from {first} to {last}.")
    return " ".join(sentences)
