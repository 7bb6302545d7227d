"""Tells set-ups from repeats, and names each set-up by what it does not share with the others."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from dashboard.readers.memo import remembered
from dashboard.results.text import name_key

# Sampled prompts vary a little in mean length from run to run; another workload differs by more.
SAME_LENGTH = 1.3
_SAME_FIXED_LENGTH = 1.08
_SAME_SAMPLED_REPLY = 2  # a model chooses how long it replies, so short runs vary much more
_LENGTHS, _EXACT_LENGTHS = "lengths", "exact lengths"
NAME = "name"  # the hint of `set_up_words`, of which only the words that differ are shown

Phrases = Mapping[str, str | None]  # for each setting, the words that name its value, such as {"tp": "TP4"}


class Described(NamedTuple):
    """What is known of the conditions of one run, or of one row of a table."""

    concurrency: int
    settings: Phrases  # runs that differ in one of these are never one curve
    hints: Phrases  # these may be IDs or follow the load, so they only part runs of one concurrency; best first
    lengths: tuple[float | None, float | None] = (None, None)  # mean input and output tokens
    names: Collection[str] = ()  # the hints that people word themselves, such as a heading; they may name systems
    sure_names: Collection[str] = ()  # those that do, whatever their words


class SetUp(NamedTuple):
    name: str  # empty if nothing sets it apart
    members: list[int]  # places among the runs, in their order. Those that share a concurrency are repeats


def named_setups(runs: Sequence[Described]) -> list[SetUp]:
    """The runs in groups that agree in every setting, in the order of each group's first run."""
    far, near, nearest = (
        _lengths(runs, gaps)
        for gaps in ((SAME_LENGTH, _SAME_SAMPLED_REPLY), (SAME_LENGTH,) * 2, (_SAME_FIXED_LENGTH,) * 2)
    )
    settings = [
        {key: phrase for key, phrase in run.settings.items() if phrase} | {_LENGTHS: far[place]}
        for place, run in enumerate(runs)
    ]
    hints = [{_LENGTHS: near[place], _EXACT_LENGTHS: nearest[place], **run.hints} for place, run in enumerate(runs)]
    alike: dict[object, list[int]] = {}
    for place, phrases in enumerate(settings):
        alike.setdefault(frozenset(phrases.items()), []).append(place)
    loads = [run.concurrency for run in runs]
    apart = (part for members in alike.values() for part in _by_hardware(members, hints))
    hinted = (part for used, members in apart for part in _by_hints(members, loads, hints, used))
    parted = [part for used, members in hinted for part in _by_sweeps(members, runs, used)]
    parted.sort(key=lambda part: part[1][0])
    names = differences([settings[members[0]] | used for used, members in parted])
    return [SetUp(name, members) for name, (_, members) in zip(names, parted, strict=True)]


def differences(setups: Sequence[Phrases]) -> list[str]:
    """For each, the phrases that are not the same in all."""
    keys = dict.fromkeys(key for setup in setups for key in setup)
    differing = [key for key in keys if len({setup.get(key) for setup in setups}) > 1]
    return [", ".join(dict.fromkeys(filter(None, map(setup.get, differing)))) for setup in setups]


def _by_hardware(members: list[int], hints: Sequence[Phrases]) -> list[tuple[dict[str, str | None], list[int]]]:
    """Names that all state a precision or hardware, and differ in it, part runs whatever their loads."""
    for key in hints[members[0]]:
        groups: dict[str, list[int]] = {}
        for place in members:
            groups.setdefault(stated := _hardware_in(hints[place].get(key) or ""), []).append(place)
            if not stated:
                break
        if len(groups) > 1 and "" not in groups:
            names = [{hints[place][key] for place in group} for group in groups.values()]
            phrases = [name.pop() if len(name) == 1 else stated for stated, name in zip(groups, names, strict=True)]
            phrases = _without_shared_words(phrases) if key == NAME else phrases
            return [({key: phrase}, group) for phrase, group in zip(phrases, groups.values(), strict=True)]
    return [({}, members)]


@remembered
def _hardware_in(name: str) -> str:
    return " ".join(sorted({word.upper() for word in _HARDWARE.findall(name)}))


def _by_hints(
    members: list[int], loads: list[int], hints: Sequence[Phrases], used: dict[str, str | None]
) -> list[tuple[dict[str, str | None], list[int]]]:
    runs_at = Counter(loads[place] for place in members)
    splits = []
    for key in dict.fromkeys(key for place in members for key in hints[place]) if len(runs_at) < len(members) else ():
        groups: dict[str | None, list[int]] = {}
        for place in members:
            groups.setdefault(hints[place].get(key), []).append(place)
        parts_a_load = len({(hints[place].get(key), loads[place]) for place in members}) > len(runs_at)
        alone = sum(len(group) == 1 for group in groups.values())
        # A value that is new at nearly every run is an ID or a measurement.
        if parts_a_load and (len(groups) <= max(runs_at.values()) or alone <= len(members) / 2):
            splits.append((key, groups))
    if not splits:
        return [(used, members)]
    key, groups = min(splits, key=lambda split: len(split[1]))
    phrases = _without_shared_words(list(groups)) if key == NAME else list(groups)
    return [
        part
        for phrase, group in zip(phrases, groups.values(), strict=True)
        for part in _by_hints(group, loads, hints, used | {_LENGTHS if key == _EXACT_LENGTHS else key: phrase})
    ]


def _by_sweeps(
    members: list[int], runs: Sequence[Described], used: dict[str, str | None]
) -> list[tuple[dict[str, str | None], list[int]]]:
    """Two systems are not always tried at the same loads. Words over loads that follow on may only describe them."""
    first = runs[members[0]]
    for key in (*first.sure_names, *first.names):
        found = named_sweeps([runs[place] for place in members], key)
        spans = sorted(sorted(runs[members[at]].concurrency for at in places) for _, places in found)
        are_products = key != NAME and all(_PRODUCT.search(name) for name, _ in found)
        if found and (
            key in first.sure_names or are_products or any(lower[-1] > higher[0] for lower, higher in pairwise(spans))
        ):
            groups = ((used | {key: name or None}, [members[at] for at in places]) for name, places in found)
            return [part for known, group in groups for part in _by_sweeps(group, runs, known)]
    return [(used, members)]


def named_sweeps(runs: Sequence[Described], key: str) -> list[SetUp]:
    """The runs by one hint, if most share its value with another load, and it says more than which loads."""
    groups: dict[str | None, list[int]] = {}
    spellings: dict[str, str | None] = {}
    for place, run in enumerate(runs):
        name = run.hints.get(key)
        groups.setdefault(spellings.setdefault(name_key(name or ""), name), []).append(place)
    alone = sum(len(group) for group in groups.values() if len({runs[place].concurrency for place in group}) < 2)
    if None in groups or alone * 2 >= len(runs):
        return []
    distinct = _without_shared_words(list(groups))
    # "Box 1" and "Box 2" are names, and "part 1" and "part 2" are not.
    telling = (name if words and words.isdigit() else words for name, words in zip(groups, distinct, strict=True))
    if all(_PART_OF_A_SWEEP.fullmatch(words or "") for words in telling):
        return []
    names = distinct if key == NAME else list(groups)
    return [SetUp(name or "", group) for name, group in zip(names, groups.values(), strict=True)]


def _without_shared_words(names: list[str | None]) -> list[str | None]:
    words = [(name or "").split() for name in names]
    shared = set.intersection(*map(set, words))
    return [" ".join(word for word in name if word not in shared) or None for name in words]


def _lengths(runs: Sequence[Described], gaps: tuple[float, ...]) -> list[str | None]:
    sides = [_typical([run.lengths[side] for run in runs], gap) for side, gap in enumerate(gaps)]
    return [lengths_text(*pair) for pair in zip(*sides, strict=True)]


def lengths_text(prompt: float | None, reply: float | None) -> str | None:
    return " / ".join(f"{tokens:,.0f} {way}" for tokens, way in ((prompt, "in"), (reply, "out")) if tokens) or None


def _typical(lengths: list[float | None], gap: float) -> list[float | None]:
    """Each length as the middle one of those near it. Means that are all whole were set, not sampled."""
    known = sorted(filter(None, lengths))
    gap = _SAME_FIXED_LENGTH if all(length % 1 == 0 for length in known) else gap
    clusters: list[list[float]] = []
    for length in known:
        if not clusters or length > clusters[-1][-1] * gap:
            clusters.append([])
        clusters[-1].append(length)
    middle = {length: cluster[len(cluster) // 2] for cluster in clusters for length in cluster}
    unstated = middle[known[0]] if len(clusters) == 1 else None
    return [middle[length] if length else unstated for length in lengths]


_START, _END = r"(?<![^\W_])", r"(?![^\W_])"
_CONCURRENCY = r"(?:(?:max|num)[ _-]?)?(?:concurrency|concurrent|concur|conc|con|cc|c|users?|parallel)"
_STATED_LOAD = re.compile(rf"{_START}{_CONCURRENCY}[ _=:-]{{0,2}}(\d{{1,6}})(?!\d|\.\d)", re.IGNORECASE)
_LABELLED_LOAD = re.compile(rf"{_START}{_CONCURRENCY}[ _=:-]{{0,2}}0*(\d+)", re.IGNORECASE)
_BARE_LOAD = re.compile(rf"{_START}(?:bs?|batch|u)?0*(\d+){_END}", re.IGNORECASE)
_BARE_REQUESTS = re.compile(rf"{_START}[np]?(\d+){_END}", re.IGNORECASE)
_NO_SET_UP = re.compile(
    rf"""{_START}(?:
        20\d\d-?\d\d-?\d\d(?:[ T_-]?\d\d(?:[:_-]?\d\d){{1,2}})? | \d{{10,}} | (?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{{6,}}
        | (?:re-?run|run|retry|repeat|rep|trial|try|attempt|iter(?:ation)?|round|copy|seed|stage)(?:[ _=-]?\d+)?
        | (?:num[ _-]?)?(?:prompts?|requests?|np)[ _=-]?\d+ | time_\d+s
    ){_END} | \(\d+\)""",
    re.IGNORECASE | re.VERBOSE,
)
_PART_OF_A_SWEEP = re.compile(
    r"(?:(?:low|mid|medium|moderate|high|light|heavy|small|large|extra|more|rest|continued|part|loads?|concurrency"
    r"|sweep|fill|gaps?|(?:un|over)?(?:saturated|loaded)|ok|pass|fail|yes|no|true|false)(?:er|ed)?\d*\b|[\d\W_])*+",
    re.IGNORECASE,
)
_PRODUCT = re.compile(r"\b[A-Z]{1,3}\d")  # as in Unicorn U1 or H100
_WORD = re.compile(r"[^\W\d_]+[_=-]\d+(?:\.\d+)?(?![^\W_])|[^\W_]+(?:\.\d[^\W_]*)*")
_HARDWARE = re.compile(
    rf"{_START}(?:(?:nv|mx)?fp(?:4|8|16|32)|bf16|int[48]|awq|gptq|\d{{1,4}} ?gpus?|g?[abh][123]00|mi\d{{3}}x?){_END}",
    re.IGNORECASE,
)
_DEGREE = re.compile(rf"{_START}(?:(tp|pp|ep|dp)[_=-]?(\d{{1,3}})|(\d{{1,2}}p\d{{1,2}}d)){_END}", re.IGNORECASE)


def concurrency_in(name: str) -> int | None:
    """The concurrency that a name such as "c16" or "conc_16" states, if it states just one."""
    stated = set(map(int, _STATED_LOAD.findall(name)))
    return stated.pop() if len(stated) == 1 else None


def set_up_words(name: str, concurrency: int, requests: int | None = None) -> str | None:
    """A file's name or a label, without what differs within one sweep: the load, dates, IDs and run numbers."""
    name = _NO_SET_UP.sub(" ", name)
    unlabelled = _without(concurrency, _LABELLED_LOAD, name, most=None)
    name = unlabelled if unlabelled != name else _without(concurrency, _BARE_LOAD, name)
    name = _without(requests, _BARE_REQUESTS, name)
    return " ".join(_WORD.findall(name)) or None


def _without(number: int | None, pattern: re.Pattern[str], name: str, most: int | None = 1) -> str:
    """One pattern serves every number: compiling one for each load would cost more than reading its run."""
    for found in [one for one in pattern.finditer(name) if one[1] == str(number)][:most][::-1]:
        name = f"{name[: found.start()]} {name[found.end() :]}"
    return name


def parallelism_in(name: str) -> dict[str, str]:
    """The settings that a name such as "tp8_ep8" or "1p2d" states."""
    found = _DEGREE.findall(name)
    return {kind.lower() or "workers": f"{kind}{degree}{split}".upper() for kind, degree, split in found}
