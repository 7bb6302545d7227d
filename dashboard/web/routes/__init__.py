"""HTTP routes besides the pages. Each module has a `blueprint`."""

import importlib
import pkgutil

from flask import Blueprint

BLUEPRINTS: list[Blueprint] = [
    importlib.import_module(f"{__name__}.{module.name}").blueprint for module in pkgutil.iter_modules(__path__)
]
