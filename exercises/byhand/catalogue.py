"""Every built-in by-hand exercise, by slug."""

from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from exercises.byhand import topics
from exercises.byhand.exercise import Exercise

_MODULES = [
    import_module(found.name) for found in walk_packages(topics.__path__, f"{topics.__name__}.")
]

EXERCISES: dict[str, Exercise[Any]] = {
    module.EXERCISE.slug: module.EXERCISE for module in _MODULES if hasattr(module, "EXERCISE")
}
