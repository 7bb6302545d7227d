"""YAML within limits, and fast.

PyYAML's C parser recurses until the process dies on deep input, and its constructor costs several times the
parsing. One pass over the parser's events checks the limits and builds plain documents. The few that use aliases,
tags or merges then go to PyYAML itself.
"""

import functools
from typing import Any

import yaml

from dashboard.readers import limits

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NOT_PLAIN = object()


class TooComplex(Exception):
    """Says which limit was passed."""


def load_yaml(text: str) -> Any:
    """What `yaml.safe_load` returns."""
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
            if len(open_nodes) > limits.MAX_DEPTH:
                raise TooComplex(f"is nested more than {limits.MAX_DEPTH} levels deep")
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
            if aliases > limits.MAX_YAML_ALIASES:
                raise TooComplex(f"has more than {limits.MAX_YAML_ALIASES} aliases")
        if values > limits.MAX_YAML_VALUES:
            raise TooComplex(f"holds more than {limits.MAX_YAML_VALUES:,} values once its aliases are written out")
    return items[0] if plain and len(items) == 1 else yaml.load(text, _Loader)


_RULES = yaml.SafeLoader("")


@functools.lru_cache(maxsize=4096)
def _scalar(text: str) -> Any:
    tag = _RULES.resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    construct = _RULES.yaml_constructors.get(tag)
    return construct(_RULES, yaml.ScalarNode(tag, text)) if construct else _NOT_PLAIN
