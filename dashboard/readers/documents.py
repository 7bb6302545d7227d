"""JSON and YAML files, and the loosely typed values inside them."""

import json
import math
from pathlib import Path
from typing import Any

import orjson
import yaml

from dashboard.results.point import Problem
from dashboard.results.text import decode, stated

Document = dict[str, Any]
_YamlLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Unreadable(ValueError):
    """The cause of a problem, in words for the user. Whoever catches it adds the file's name."""


def parse_json(content: bytes) -> Any:
    try:
        return orjson.loads(content)
    except orjson.JSONDecodeError:
        pass  # The standard parser also takes NaN and Infinity, which Python tools write.
    try:
        return json.loads(decode(content))
    except json.JSONDecodeError as error:
        raise Unreadable(f"not valid JSON: {error.msg} at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("not valid JSON: nested too deeply, or a number is too long") from error


def parse_yaml(content: bytes) -> Any:
    try:
        return yaml.load(decode(content), _YamlLoader)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Unreadable(f"not valid YAML: {error.problem}{line}") from error
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise Unreadable("not valid YAML") from error


def read_document(path: Path, problems: list[Problem]) -> Document | None:
    """The mapping in a JSON or YAML file; None, with a problem added, if it holds none."""
    try:
        content = path.read_bytes()
        if not content.strip():
            raise Unreadable("the file is empty")
        document = parse_json(content) if path.suffix == ".json" else parse_yaml(content)
        if isinstance(document, dict):
            return document
        raise Unreadable("expected named fields at the top level")
    except OSError as error:
        problems.append(Problem(str(path), f"cannot be read: {error.strerror}"))
    except Unreadable as error:
        problems.append(Problem(str(path), str(error)))
    return None


def dig(document: object, *keys: str) -> Any:
    for key in keys:
        if not isinstance(document, dict):
            return None
        document = document.get(key)
    return document


def mappings(value: object) -> list[Document]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def number(value: object, field: str) -> float | None:
    """A measurement, even if quoted. None if absent; Unreadable if it is there but is no usable number."""
    if value is None or (isinstance(value, str) and stated(value) is None):
        return None
    try:
        result = math.nan if isinstance(value, bool) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        result = math.nan
    if not 0 <= result < 1e30:
        raise Unreadable(f"{field} is {str(value)[:40]}, not a usable number")
    return result


def whole(value: object) -> int | None:
    """A count, or None if the value is not one."""
    try:
        result = number(value, "")
    except Unreadable:
        return None
    return int(result) if result is not None and result.is_integer() and result < 2**31 else None
