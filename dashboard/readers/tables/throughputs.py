"""Which of a block's columns is the system's throughput, and of what share of the system it speaks."""

from collections.abc import Iterator

from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.choices import CHOSEN
from dashboard.readers.tables.curve_columns import SHARES, THROUGHPUTS, matcher, table_columns
from dashboard.readers.tables.header_parts import PARTS_OF_A_SYSTEM, says_output, says_whole, share_in
from dashboard.readers.tables.headers import HeaderMatch

_LEAST_TELLING_LOAD = 4  # below it, one user's rate is too like the system's
_OF_THE_CEILING = (0.4, 1.5)  # a throughput's likely share of concurrency × speed
_MUCH_THE_SAME = 1.1


def with_shares(block: TableBlock) -> TableBlock:
    """A column that the user calls the throughput is still per node, if its header says so."""
    rate = next(iter(block.headings.get("system_tps", ())), None)
    if not rate or rate.rank != CHOSEN or (name := f"tps_per_{share_in(rate.text)}") not in SHARES:
        return block
    others = {other: found for other, found in block.headings.items() if other not in THROUGHPUTS}
    return block._replace(headings=others | {name: [rate]})


def overruled(block: TableBlock) -> Iterator[str]:
    """What a header says that the user's choice for its column goes against."""
    for name, (first, *_) in block.headings.items():
        if name == "concurrency" and (share := share_in(first.text)) in PARTS_OF_A_SYSTEM:
            yield f'column "{first.text}": is read as the whole system\'s load, though its header says per {share}'
        if first.rank == CHOSEN and name in (*THROUGHPUTS, "interactivity") and (share := share_in(first.text)):
            taken = "user" if name == "interactivity" else name.partition("_per_")[2] or "system"
            if share != taken:
                yield f'column "{first.text}": is read per {taken} as you chose, though its header says per {share}'
        elif first.rank == CHOSEN and name == "system_tps" and (match := matcher().match(first.text)):
            column, _, unit = match
            if unit and not column.unit(unit):
                yield f'column "{first.text}": is read as output tokens/s as you chose; "{unit}" is not understood'


def likeliest(block: TableBlock, headings: dict[str, list[HeaderMatch]]) -> list[HeaderMatch]:
    """Of the columns that could be the throughput, those that neither figures nor words rule out."""
    rates = headings["system_tps"]

    def figures(name: str, heading: HeaderMatch) -> list[float]:
        column = table_columns()[name]
        factor = column.units.get(column.unit(heading.unit or "") or "", 1)
        return [figure * factor for figure in block.numbers(heading.place, whole=name == "concurrency")]

    loads = figures("concurrency", headings["concurrency"][0]) if "concurrency" in headings else []
    of = {rate: figures("system_tps", rate) for rate in rates}

    def fits(rate: HeaderMatch, speeds: list[float]) -> bool:
        rows = zip(loads, speeds, of[rate], strict=False)
        shares = [tps / load / speed for load, speed, tps in rows if load >= _LEAST_TELLING_LOAD and speed and tps]
        return sum(_OF_THE_CEILING[0] < share < _OF_THE_CEILING[1] for share in shares) * 2 > len(shares)

    rates = [rate for rate in rates if any(of[rate])] or rates
    rates = [rate for rate in rates if not any(fits(other, of[rate]) for other in rates)] or rates
    rates = [rate for rate in rates if says_output(rate.text) or says_whole(rate.text)] or rates
    if name := next((name for name in headings if name == "interactivity" or name.startswith(("tpot", "itl"))), None):
        found = figures(name, headings[name][0])
        speeds = found if name == "interactivity" else [gap and 1000 / gap for gap in found]
        rates = [rate for rate in rates if fits(rate, speeds)] or rates
    first, *others = rates

    def rivals(other: HeaderMatch) -> bool:
        pairs = zip(of[first], of[other], strict=True)
        return any(max(pair) > _MUCH_THE_SAME * min(pair) > 0 for pair in pairs)

    # A header that is repeated word for word is reported as such.
    return [first, *(other for other in others if other.text == first.text or (first.rank and rivals(other)))]
