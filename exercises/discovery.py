"""Finds what a package's modules define, so that adding a module is all it takes."""

from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import Any


def defined_in(package: ModuleType, name: str) -> dict[str, Any]:
    """Each module's value of that name, by its slug."""
    found = walk_packages(package.__path__, f"{package.__name__}.")
    values = (getattr(import_module(module.name), name, None) for module in found)
    return {value.slug: value for value in values if value is not None}
