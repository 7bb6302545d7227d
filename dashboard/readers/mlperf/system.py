"""Hardware, software and availability, from a system description."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from dashboard.readers.documents import Fields, mappings, whole
from dashboard.readers.mlperf import identifiers
from dashboard.results.point import AVAILABILITIES, DIVISIONS
from dashboard.results.text import stated

_AVAILABILITY_KEYS = ("system_availability_status", "publication_status", "availability_status")


def system_details(system: Fields) -> dict[str, Any]:
    nodes = mappings(system.get("node_types"))
    accelerators = [entry for node in nodes for entry in _accelerators(node)]
    framework, software = identifiers.framework_and_software(system.get("serving_framework"))
    names = system.get("submitter_org_names")
    due = re.match(r"\d{4}-\d\d-\d\d", str(system.get("target_availability_date")))
    return {
        "organization": _joined(map(stated, names)) if isinstance(names, list) else stated(names),
        "system": stated(system.get("system_name")),
        "availability": availability(system),
        "available_by": due[0] if due else None,
        "accelerator": _joined(stated(entry.get("accelerator_model_name")) for entry in accelerators),
        "accelerator_memory": _joined(stated(entry.get("accelerator_memory_capacity")) for entry in accelerators),
        "accelerators": _total((_size(node), _accelerators_per_node(node)) for node in nodes),
        "nodes": _total((_size(node), 1) for node in nodes),
        "cpu": _joined(identifiers.first_phrase(node.get("host_processor_model_name")) for node in nodes),
        "cpus": _total((_size(node), whole(node.get("host_processors_per_node"))) for node in nodes) or None,
        "cooling": _joined(identifiers.cooling(node.get("cooling") or system.get("cooling")) for node in nodes),
        "framework": framework,
        "software": software,
        "driver": _joined(identifiers.driver_version(node.get("driver")) for node in nodes),
        "operating_system": _joined(identifiers.first_phrase(node.get("operating_system")) for node in nodes),
    }


def hardware_used(system: Fields, nodes_used: object) -> dict[str, int | None]:
    """The nodes and accelerators that one point used. A node set that it does not name counts whole."""
    nodes = mappings(system.get("node_types"))
    declared = {whole(entry.get("system_node_ensemble_id")): entry.get("nodes") for entry in mappings(nodes_used)}
    sizes = {whole(node.get("system_node_ensemble_id")): _size(node) or 0 for node in nodes}
    malformed = nodes_used is not None and not isinstance(nodes_used, list)
    if malformed or any(not 1 <= (whole(used) or 0) <= sizes.get(key, 0) for key, used in declared.items()):
        return {"nodes_used": None, "accelerators_used": None}
    used = [whole(declared.get(whole(node.get("system_node_ensemble_id")))) or _size(node) for node in nodes]
    return {
        "nodes_used": _total((count, 1) for count in used),
        "accelerators_used": _total(zip(used, map(_accelerators_per_node, nodes), strict=True)),
    }


def stated_availability(system: Fields) -> list[str]:
    return [text for key in _AVAILABILITY_KEYS if (text := stated(system.get(key)))]


def availability(system: Fields) -> str | None:
    """None where the three keys that may state it disagree."""
    values = {unicodedata.normalize("NFKC", text).casefold().rstrip(".") for text in stated_availability(system)}
    values = {"rdi" if value == "research" else value for value in values}
    return _one_of(AVAILABILITIES, values.pop()) if len(values) == 1 else None


def division(value: object) -> str | None:
    return _one_of(DIVISIONS, stated(value) or "") or stated(value)


def _one_of(choices: Iterable[str], text: str) -> str | None:
    return next((choice for choice in choices if choice.casefold() == text.casefold()), None)


def _size(node: Fields) -> int | None:
    return whole(node.get("number_of_nodes"))


def _accelerators(node: Fields) -> list[Fields]:
    # Older descriptions keep their one accelerator flat on the node.
    return mappings(node.get("accelerator_info")) or [node]


def _accelerators_per_node(node: Fields) -> int | None:
    if node.get("accelerator_info") == [] and not stated(node.get("accelerator_model_name")):
        return 0
    return _total((whole(entry.get("accelerators_per_node")), 1) for entry in _accelerators(node))


def _total(factors: Iterable[tuple[int | None, int | None]]) -> int | None:
    """The sum of products, or None if any factor is unknown: a partial count would flatter the system."""
    products = [None if a is None or b is None else a * b for a, b in factors]
    return None if not products or None in products else whole(sum(filter(None, products)))


def _joined(values: Iterable[str | None]) -> str | None:
    return " + ".join(dict.fromkeys(filter(None, values))) or None
