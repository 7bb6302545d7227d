"""A name is found by one search."""

import ast
from collections import Counter
from pathlib import Path

import dashboard


def test_no_class_name_is_defined_twice():
    modules = (ast.parse(path.read_text(encoding="utf-8")) for path in Path(dashboard.__file__).parent.rglob("*.py"))
    names = Counter(node.name for module in modules for node in ast.walk(module) if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
