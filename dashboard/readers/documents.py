"""JSON and YAML files, and the loosely typed values inside them."""

import csv
import io
import json
import math
import os
import re
from contextlib import suppress
from typing import Any

import orjson
import yaml

from dashboard.readers import quotas
from dashboard.readers.plain_yaml import TooComplex, load_yaml
from dashboard.results.point import Problem
from dashboard.results.text import decode, stated

Fields = dict[str, Any]
Records = list[tuple[int, Fields]]  # a file's objects, each with its row or line number
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_EDITS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|^[ \t]*(?://|#|```).*|,(?=\s*+[\]}])', re.MULTILINE)
_GROUPED = re.compile(r"\d{1,3}(,\d{3})+\.\d+")
_TOO_DEEP = f"is nested more than {quotas.MAX_DEPTH} levels deep, the limit"


class Unreadable(ValueError):
    """The cause of a problem, in words for the user. Whoever catches it adds the file's name."""


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a large tree spends seconds making Paths)
            if os.fstat(file.fileno()).st_size > quotas.MAX_FILE_BYTES:
                raise Unreadable(f"is larger than {quotas.megabytes(quotas.MAX_FILE_BYTES)}, the limit for one file")
            content = file.readall()
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from error
    if not content or content.isspace():
        raise Unreadable("the file is empty")
    return content


def parse_json(content: bytes) -> Any:
    if len(content) > quotas.MAX_JSON_VALUES < content.count(b",") + content.count(b"["):
        raise Unreadable(f"holds more than {quotas.MAX_JSON_VALUES:,} values, the limit")
    try:
        document = orjson.loads(content)
    except orjson.JSONDecodeError:
        document = _parse_loosely(decode(content))
    # Counting brackets clears nearly every file, at a fraction of the cost of walking it.
    structure = content.translate(None, _NOT_STRUCTURE)
    if structure.count(b"[") - structure.count(b"[]") + structure.count(b"{") >= quotas.MAX_DEPTH:
        _check_depth(document)
    return document


def _parse_loosely(text: str) -> Any:
    """The standard parser also takes NaN and Infinity, which Python tools write."""
    try:
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError:
            if len(text) > quotas.MEGABYTE:
                raise
            # What editing and pasting leave behind: comment lines, code fences and trailing commas.
            return json.loads(_EDITS.sub(r"\1", text), strict=False)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file is cut short" if cut else error.msg
        raise Unreadable(f"not valid JSON: {cause} at line {error.lineno}") from error
    except RecursionError as error:
        raise Unreadable(_TOO_DEEP) from error
    except ValueError as error:
        raise Unreadable("not valid JSON: a number is too long") from error


def _check_depth(document: object) -> None:
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(quotas.MAX_DEPTH):
        inside = (node.values() if isinstance(node, dict) else node for node in level)
        level = [child for children in inside for child in children if type(child) in (dict, list)]
        if not level:
            return
    raise Unreadable(_TOO_DEEP)


def parse_yaml(content: bytes) -> Any:
    if len(content) > quotas.MAX_YAML_BYTES:
        raise Unreadable(f"is larger than {quotas.megabytes(quotas.MAX_YAML_BYTES)}, the limit for YAML")
    try:
        # A tree has thousands of these files, nearly always in UTF-8, and detection costs more than reading one.
        with suppress(UnicodeDecodeError, yaml.reader.ReaderError):
            return load_yaml(content.decode("utf-8-sig"))
        return load_yaml(decode(content))
    except TooComplex as error:
        raise Unreadable(f"{error}, the limit") from error
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Unreadable(f"not valid YAML: {error.problem}{line}") from error
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, OverflowError) as error:
        raise Unreadable("not valid YAML") from error  # its constructors raise all of these on a mistagged value


def csv_rows(content: bytes) -> list[list[str]]:
    """The rows of a CSV that a tool wrote, without blank ones. A spreadsheet may have saved it again."""
    if len(content) > quotas.MAX_TABLE_BYTES or content.count(b"\n") > quotas.MAX_ROWS:
        raise Unreadable(f"has more than {quotas.MAX_ROWS:,} rows or {quotas.megabytes(quotas.MAX_TABLE_BYTES)}")
    text = decode(content).lstrip("\r\n")
    separator = max(",;\t", key=text.partition("\n")[0].count)
    try:
        rows = [[cell.strip() for cell in row] for row in csv.reader(io.StringIO(text, None), delimiter=separator)]
    except csv.Error as error:
        raise Unreadable(f"not valid CSV: {error}") from error
    if separator == ";" and not re.search(r";\d+\.\d", text):
        return [[cell.replace(",", ".") for cell in row] for row in rows if any(row)]
    return [[cell.replace(",", "") if _GROUPED.fullmatch(cell) else cell for cell in row] for row in rows if any(row)]


def read_document(path: str | os.PathLike[str], problems: list[Problem]) -> Fields | None:
    """The mapping in a JSON or YAML file; None, with a problem added, if it holds none."""
    name = os.fspath(path)
    try:
        content = read_bytes(name)
        document = parse_yaml(content) if name.lower().endswith((".yaml", ".yml")) else parse_json(content)
        if isinstance(document, dict):
            return document
        raise Unreadable("expected named fields at the top level")
    except Unreadable as error:
        problems.append(Problem(name, str(error)))
    return None


def dig(document: object, *keys: str) -> Any:
    for key in keys:
        if not isinstance(document, dict):
            return None
        document = document.get(key)
    return document


def mappings(value: object) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def number(value: object, field: str) -> float | None:
    """A measurement, even if quoted. None if absent; Unreadable if it is there but is no usable number."""
    if type(value) is float and 1e-12 < value < 1e30:
        return value
    if value is None or (isinstance(value, str) and stated(value) is None):
        return None
    try:
        result = math.nan if isinstance(value, bool) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        result = math.nan
    if not (result == 0 or 1e-12 < result < 1e30):
        raise Unreadable(f"{field} is {str(value)[:40]}, not a usable number")
    return result


def measure(document: object, *keys: str) -> float | None:
    """The number at this path of keys. None for 0 too, which is how tools write "not measured"."""
    return number(dig(document, *keys), ".".join(keys)) or None


def whole(value: object) -> int | None:
    """A count, or None if the value is not one."""
    if type(value) is int:
        return value if 0 <= value < 2**31 else None
    if value is None:
        return None
    try:
        result = number(value, "")
    except Unreadable:
        return None
    return int(result) if result is not None and result.is_integer() and result < 2**31 else None
