"""YAML within limits, and fast.

PyYAML's C parser recurses until the process dies on deep input, and its constructor costs several times the
parsing. One pass over the parser's events checks the limits and builds plain documents. The few that use aliases,
tags or merges then go to PyYAML itself.
"""

import contextlib
import re
from typing import Any

import yaml

from dashboard.readers import quotas
from dashboard.readers.memo import remembered

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NOT_PLAIN = object()
_KEY = r"[A-Za-z_]{1,60}:\s"
_ENTRY_START = re.compile(rf"^(?={_KEY})(?<=\n)", re.MULTILINE | re.ASCII)
_SPANS_ENTRIES = ("&", "*", "<<", "---", "...", "\n%")
_SMALL = 16_000


class TooComplex(Exception):
    """Says which limit was passed."""


def load_yaml(text: str) -> Any:
    """What `yaml.safe_load` returns, except that equal entries of different files may be one object."""
    # A curve's files repeat most of their top-level entries. An entry that is cut in the wrong place, inside quotes
    # or brackets, fails to parse, and then the file is read whole.
    if len(text) < _SMALL and re.match(_KEY, text, re.ASCII) and not any(mark in text for mark in _SPANS_ENTRIES):
        with contextlib.suppress(yaml.YAMLError):
            document = {}
            for entry in _ENTRY_START.split(text):
                document.update(_load_entry(entry))
            return document
    return _load(text)


def _load(text: str) -> Any:
    next_event = _Loader(text).get_event
    items: list[Any] = []
    open_nodes: list[tuple[list[Any], str | None, int]] = []
    anchored: dict[str, int] = {}
    values = aliases = 0
    plain = True
    while (event := next_event()) is not None:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            values += 1
            value = _scalar(event.value) if event.implicit[0] and len(event.value) < 200 else event.value
            if value is _NOT_PLAIN or event.tag or event.anchor or (event.implicit[0] and len(event.value) >= 200):
                plain = False
            items.append(value)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            open_nodes.append((items, event.anchor, values))
            items, values, plain = [], values + 1, plain and not (event.tag or event.anchor)
            if len(open_nodes) > quotas.MAX_DEPTH:
                raise TooComplex(f"is nested more than {quotas.MAX_DEPTH} levels deep")
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            node: Any = items
            items, anchor, before = open_nodes.pop()
            if kind is yaml.MappingEndEvent and plain:
                try:
                    node = dict(zip(node[::2], node[1::2], strict=True))
                except TypeError:
                    plain = False
            if anchor:
                anchored[anchor] = values - before
            items.append(node)
        elif kind is yaml.AliasEvent:
            plain, aliases, values = False, aliases + 1, values + anchored.get(event.anchor, 1)
            if aliases > quotas.MAX_YAML_ALIASES:
                raise TooComplex(f"has more than {quotas.MAX_YAML_ALIASES} aliases")
        if values > quotas.MAX_YAML_VALUES:
            raise TooComplex(f"holds more than {quotas.MAX_YAML_VALUES:,} values once its aliases are written out")
    return items[0] if plain and len(items) == 1 else yaml.load(text, _Loader)


_load_entry = remembered(_load)
_RULES = yaml.SafeLoader("")


@remembered
def _scalar(text: str) -> Any:
    tag = _RULES.resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    construct = _RULES.yaml_constructors.get(tag)
    return construct(_RULES, yaml.ScalarNode(tag, text)) if construct else _NOT_PLAIN
