"""Which of a block's candidate columns are used, and what about them only the user can settle."""

import itertools
from collections.abc import Collection, Iterator
from typing import NamedTuple

from dashboard.readers import quotas
from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.choices import ANY_UNIT, CHOSEN, DECIMAL, SEVERAL_SYSTEMS, ColumnChoice
from dashboard.readers.tables.counts import count_named
from dashboard.readers.tables.curve_columns import SHARES, THROUGHPUTS, is_figure, matcher, table_columns
from dashboard.readers.tables.curve_rows import output_of_shares
from dashboard.readers.tables.figures import read_figure
from dashboard.readers.tables.header_parts import guess, is_set_load, says_input, says_wished, unit_in
from dashboard.readers.tables.headers import BY_PARTS, VAGUE, HeaderMatch
from dashboard.readers.tables.reader import InputRow, InputTable
from dashboard.readers.tables.system_names import figure_in, is_comparison
from dashboard.readers.tables.throughputs import likeliest, overruled
from dashboard.results.text import listed

ENTANGLED = "seems to hold several systems; choose one system's columns"
_SURELY_MILLISECONDS = {"ttft": 30, "tpot": 1, "itl": 1}
_LIKELY_OUTPUT, _TOO_LITTLE_OUTPUT = (0.6, 1.3), 0.75  # as shares of concurrency × speed
_MOST_EVEN_STEPS = 10
_ANOTHER_UNIT = 200  # times; two systems' best times are never that far apart
_SURELY_KILOWATTS, _KILOWATTS_PER_ACCELERATOR = 50, 5


class Doubt(NamedTuple):
    cause: str
    guesses: list[ColumnChoice]
    blocks: bool = True  # no row is read until it is settled


def is_complete(names: Collection[str]) -> bool:
    return "concurrency" in names and any(name in names for name in THROUGHPUTS)


def narrowed(block: TableBlock) -> TableBlock:
    """Without the columns that a surer one makes needless."""
    # A header that only sounds right, such as "Client" over names, is no column of figures.
    headings = {
        name: figures
        for name, found in block.headings.items()
        if (figures := [one for one in found if one.rank < BY_PARTS or _has_numbers(block, one.place)])
    }

    def has(*starts: str) -> bool:
        return any(name.startswith(starts) for name in headings)

    def drop(*starts: str) -> None:
        for name in [name for name in headings if name.startswith(starts) and headings[name][0].rank != CHOSEN]:
            del headings[name]

    if len(loads := headings.get("concurrency", [])) > 1:
        headings["concurrency"] = [_set_load(block, loads)]
    if len(headings.get("system_tps", [])) > 1:
        headings["system_tps"] = likeliest(block, headings)
    # Beside "Total tok/s", a bare "Tok/s/GPU" is a share of that total.
    if has("total_tps"):
        drop(*(name for name in SHARES if name in headings and headings[name][0].rank >= VAGUE))
    if has("system_tps") and headings["system_tps"][0].rank > VAGUE and has("tps_per"):
        drop("system_tps")
    if has("system_tps"):
        drop("tps_per")
    if not has("tps_per_replica"):
        drop("replicas")
    if has("system_tps", "tps_per"):
        drop("total_tps", "input_tps")
    if has("tpot_p") and "interactivity" in headings and headings["interactivity"][0].rank >= BY_PARTS:
        del headings["interactivity"]
    if has("tpot") or "interactivity" in headings:
        drop("itl")
    if not has("total_tps") and (not has("requests_completed") or (has("input_tokens") and has("output_tokens"))):
        drop("total_input", "total_output")
    return block._replace(headings=headings, complete=is_complete(headings))


def _has_numbers(block: TableBlock, place: int) -> bool:
    cells = block.first_cells(place)
    return not any(cells) or any(read_figure(cell).values for cell in cells)


def _set_load(block: TableBlock, loads: list[HeaderMatch]) -> HeaderMatch:
    """SGLang's "concurrency" is a measured mean beside "max_concurrency". A vendor's "max" may be the system's cap."""
    filled = [load for load in loads if any(block.numbers(load.place))] or loads
    whole = [load for load in filled if all(value % 1 == 0 for value in block.numbers(load.place))] or filled
    limit = next((load for load in whole if is_set_load(load.text)), whole[0])
    pairs = zip(block.numbers(whole[0].place), block.numbers(limit.place), strict=False)
    is_mean = all(0.8 * most < held <= most for held, most in pairs if held and most)
    return limit if is_mean else whole[0]


def missing(block: TableBlock, constants: Collection[str], answered: bool) -> Iterator[Doubt]:
    """`answered`: the user has been through this header, so what it still lacks was not measured."""
    names = {*block.headings, *constants}
    taken = {found[0].place for found in block.headings.values()}
    offers: dict[str, ColumnChoice] = {}
    for place, label in enumerate(block.labels()):
        name = _likely(block, place, label)
        if place not in taken and name and any(numbers := block.numbers(place)):
            least = _SURELY_MILLISECONDS.get(name.partition("_")[0], 100)
            unit = unit_in(label) or ("ms" if min(filter(None, numbers)) >= least else "s")
            offers.setdefault(name, ColumnChoice(name, label, unit if name.endswith("_ms") else None))

    def offered(usual: str, *starts: str) -> list[ColumnChoice]:
        found = [choice for name, choice in offers.items() if name.startswith(starts or usual)]
        return found[:1] or [ColumnChoice(usual, "HEADER")]

    if "concurrency" not in names:
        yield Doubt("no column is known to hold the concurrency that was set", offered("concurrency"))
    source = next((name for name in THROUGHPUTS if name in names), None)
    header = block.headings[source][0].text if source else ""
    lengths = {"input_tokens_mean", "output_tokens_mean"}
    if not source and block.entangled is not None:
        yield Doubt(ENTANGLED, offered("system_tps", "system_tps", "tps_per"))
    elif not source:
        yield Doubt("no column is known to hold the output throughput", offered("system_tps", "system_tps", "tps_per"))
    elif len(rivals := dict.fromkeys(f'"{one.text}"' for one in block.headings[source])) > 1 and source == "system_tps":
        guessed = ColumnChoice(source, block.labels()[block.headings[source][0].place])
        yield Doubt(f"{listed(rivals)} could each be the system's output throughput", [guessed])
    elif (counts := SHARES.get(source.removeprefix("total_"))) and names.isdisjoint(counts):
        cause = f'"{header}" is per {source.rpartition("_")[2]}, and no column counts them'
        named = count_named(block) if counts[-1] == "accelerators" else None
        yield Doubt(cause, [ColumnChoice(counts[-1], str(named or "NUMBER"))])
    yield from (Doubt(cause, [], False) for cause in overruled(block))
    divisible = "input_tps" in names or lengths <= names or {"total_input_tokens", "total_output_tokens"} <= names
    if source and source.startswith("total") and not divisible:
        cause = f'"{header}" counts input plus output tokens; the output throughput or both lengths are needed'
        cause += ', or a header such as "Output throughput" if it counts output alone'
        yield Doubt(cause, [ColumnChoice(name, "NUMBER") for name in sorted(lengths - names)])
    if not any(name.startswith("ttft") for name in names):
        cause = "has no TTFT column that names its percentile or says that it is a mean, such as ttft_p95_ms"
        yield Doubt(cause, [] if answered else offered("ttft_p95_ms", "ttft"), not answered)
    if not any(name == "interactivity" or name.startswith(("tpot", "itl")) for name in names):
        cause = "has no interactivity column (tokens/s per user), nor one such as tpot_p90_ms"
        guesses = offered("interactivity", "interactivity", "tpot", "itl")
        yield Doubt(cause, [] if answered else guesses, not answered)


def _likely(block: TableBlock, place: int, label: str) -> str | None:
    """What to offer for a column. Among entangled systems, only one's figures are offered."""
    if block.entangled is None:
        return guess(label)
    if place in block.entangled:
        return figure_in(block.entangled[place]) or guess(block.entangled[place])
    return "concurrency" if guess(label) == "concurrency" else None


def side_by_side(block: TableBlock, choices: Collection[ColumnChoice]) -> Iterator[Doubt]:
    """No list of words tells two systems from a forecast and its outcome, two models, or two parts of one system."""
    if block.beside and SEVERAL_SYSTEMS not in choices:
        names = listed(f'"{name}"' for name in block.beside.systems)
        yield Doubt(f"{names} seem to be systems side by side; confirm that they are", [SEVERAL_SYSTEMS])


def twins(block: TableBlock) -> Iterator[Doubt]:
    """One of two columns with the same header may be a target, or another system's."""
    for name, (first, *others) in block.headings.items():
        alike = [first, *(one for one in others if one.text == first.text and any(block.numbers(one.place)))]
        if is_figure(name) and any(block.first_cells(one.place) != block.first_cells(first.place) for one in alike[1:]):
            places = listed(f"#{one.place + 1}" for one in alike)
            cause = f'"{first.text}" heads columns {places}, whose figures differ; choose the measured one'
            # A target is the same in every row.
            likely = next((one for one in alike if len(set(block.numbers(one.place)) - {0}) > 1), first)
            yield Doubt(cause, [ColumnChoice(name, block.labels()[likely.place], likely.unit)])


def leaves_nothing_to_ask(block: TableBlock) -> bool:
    """Whether it is one of several systems, with no column that might hold what it lacks."""
    taken = {one.place for found in block.headings.values() for one in found}
    left = (label for place, label in enumerate(block.labels()) if place not in taken and any(block.numbers(place)))
    return bool(block.system) and all(
        is_comparison(label) or says_wished(label) or matcher().match(label) for label in left
    )


def is_of_runs(block: TableBlock) -> bool:
    """Whether it looks like a sweep of loads, unlike a log of requests or of a machine's sensors."""
    labels = block.labels()
    hinted = {*block.headings, *filter(None, map(guess, labels))}
    timed = any(name.endswith("_ms") or "tps" in name or name == "interactivity" for name in hinted)
    loads = [found.place for found in block.headings.get("concurrency", ())]
    if block.entangled is not None or (loads and any("tps" in name for name in hinted)):
        return True
    return (timed or "concurrency" in hinted) and any(_is_ladder(block.numbers(at)) for at in range(len(labels)))


def _is_ladder(figures: list[float]) -> bool:
    """Whole numbers that rise as loads do, by ever larger steps, and may start again."""
    rungs = list(dict.fromkeys(filter(None, figures)))
    steps = [higher - lower for lower, higher in itertools.pairwise(rungs)]
    if not steps or min(steps) < 0 or any(rung % 1 for rung in rungs) or rungs[-1] < 2 * rungs[0]:
        return False
    is_counter = rungs[-1] == len(rungs) or (len(rungs) > _MOST_EVEN_STEPS and steps[-1] < 2 * steps[0])
    return not is_counter and len(rungs) <= quotas.MAX_POINTS_PER_CURVE


def has_unknown_unit(name: str, heading: HeaderMatch) -> bool:
    column = table_columns()[name]
    return bool(column.units and heading.unit and not column.unit(heading.unit))


def unknown_units(block: TableBlock) -> list[Doubt]:
    """No unit is offered for them, since the header does state one."""
    labels = block.labels()
    return [
        Doubt(
            f'column "{first.text}": the unit "{first.unit}" is not understood',
            [ColumnChoice(name if name.endswith(("_ms", "_kw")) else "NAME", labels[first.place], ANY_UNIT)],
        )
        for name, (first, *_) in block.headings.items()
        if has_unknown_unit(name, first)
    ]


def unsure_units(table: InputTable) -> Iterator[Doubt]:
    """A doubt about an optional column costs only its cells."""
    for name, header in table.headers.items():
        measure = name.partition("_")[0]
        bare = [row for row in table.rows if name.endswith(("_ms", "_kw")) and row[name] and name not in row.units]
        if not bare:
            continue
        least, most = min(row[name] for row in bare), max(row[name] for row in bare)
        if name.endswith("_kw"):
            sure = (max(_SURELY_KILOWATTS, _KILOWATTS_PER_ACCELERATOR * (row["accelerators"] or 0)) for row in bare)
            if all(row[name] < limit for row, limit in zip(bare, sure, strict=True)):
                continue
            cause = f'column "{header}": could be W or kW, and is left out; add (W) or (kW) to its header'
            doubt = Doubt(cause, [ColumnChoice(name, header, "W" if most > 200 else "kW")], False)
        elif measure in _SURELY_MILLISECONDS and least >= _SURELY_MILLISECONDS[measure]:
            continue
        else:
            # No size tells the unit of a whole reply: 900 is a likely time in either.
            has_other = any(other.startswith(f"{measure}_p") for other in table.headers)
            optional = measure == "response" or ("mean" in name and has_other)
            lost = ", and is left out" if optional else ""
            cause = f'column "{header}": could be seconds or milliseconds{lost}; add (s) or (ms) to its header'
            doubt = Doubt(cause, [ColumnChoice(name, header, "s" if least < 100 else "ms")], not optional)
        for row in bare:
            row.values[name] = None
        yield doubt


def with_own_units(blocks: list[TableBlock]) -> list[TableBlock]:
    """An answer of seconds for a bare header spares a block of the file whose figures are plainly milliseconds."""
    blocks = list(blocks)
    for name in {name for block in blocks for name in block.headings}:
        surely = _SURELY_MILLISECONDS.get(name.partition("_")[0])
        firsts = {at: block.headings[name][0] for at, block in enumerate(blocks) if surely and name in block.headings}
        least = {
            at: min(filter(None, blocks[at].numbers(first.place)), default=0)
            for at, first in firsts.items()
            if (first.rank, first.unit) == (CHOSEN, "s") and not unit_in(first.text)
        }
        lowest = min(filter(None, least.values()), default=0)
        for at in (at for at, figure in least.items() if figure >= max(surely or 0, _ANOTHER_UNIT * lowest)):
            blocks[at] = blocks[at]._replace(headings=blocks[at].headings | {name: [firsts[at]._replace(unit="ms")]})
    return blocks


def total_of_users(block: TableBlock, table: InputTable) -> Iterator[Doubt]:
    """Some mean by "total" the output of all users together, which then shows in the figures."""
    found = block.headings.get("total_tps")
    if not found or found[0].rank == CHOSEN or "input_tps" in block.headings or says_input(found[0].text):
        return
    fits = []
    for row in table.rows:
        prompt, reply, speed = row["input_tokens_mean"], row["output_tokens_mean"], _speed(row)
        if speed and row["total_tps"] and row["concurrency"]:
            waits = [value for name, value in row.values.items() if value and name.startswith("ttft")]
            # Time spent waiting for the first token lowers the output that a speed implies.
            each = reply / (min(waits) / 1000 + reply / speed) if reply and waits else speed
            share = row["total_tps"] / (row["concurrency"] * each)
            as_output = share * reply / (prompt + reply) if prompt and reply else 0
            fits.append(as_output < _TOO_LITTLE_OUTPUT and _LIKELY_OUTPUT[0] < share < _LIKELY_OUTPUT[1])
    if sum(fits) * 2 > len(fits):
        label = block.labels()[found[0].place]
        cause = f'"{label}" is about concurrency × speed, so it seems to count output alone'
        yield Doubt(
            f"{cause}; confirm that, or choose it as input plus output (total_tps)", [ColumnChoice("system_tps", label)]
        )


def _speed(row: InputRow) -> float | None:
    gap = next((value for name, value in row.values.items() if value and name.startswith(("tpot", "itl"))), None)
    speed: float | None = row["interactivity"] or (gap and 1000 / gap)
    return speed


def ambiguity(table: InputTable) -> Iterator[Doubt]:
    """Its rows are already reported, each with both readings."""
    if table.ambiguous:
        thousands_by_comma = "," in table.ambiguous
        cause = f'"{table.ambiguous}" could have a decimal mark or a thousands separator'
        yield Doubt(cause, [ColumnChoice(DECIMAL, "point" if thousands_by_comma else "comma")], False)


def fits_its_speed(tables: list[InputTable]) -> bool:
    """Whether throughput is anywhere near concurrency × speed. The wrong decimal mark puts it 1,000 times off."""
    shares = []
    for row in (row for table in tables for row in table.rows):
        speed, output = _speed(row), row["system_tps"] or output_of_shares(row)
        if speed and output and row["concurrency"]:
            shares.append(output / (row["concurrency"] * speed))
    return bool(shares) and all(0.02 < share < 10 for share in shares)
