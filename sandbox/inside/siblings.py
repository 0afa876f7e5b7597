"""Picks the main file of an upload, and lets it import the others."""

import ast
import re
import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import ipython, names, parsing
from .readable import PERMITTED_PACKAGES
from .sources import Source

MAIN_MODULE = "submission"
_UPLOAD = "_upload"  # A package of all the files, so that relative imports work.


def candidates(sources: Sequence[Source], function: str) -> list[Source]:
    """The files that define the function, with the likeliest first."""
    definition = re.compile(rf"^[ \t]*def\s+{re.escape(function)}\b", re.MULTILINE)
    assignment = re.compile(
        rf"^{re.escape(function)}\s*=|\bas {re.escape(function)}$", re.MULTILINE
    )
    for pattern in (definition, assignment):
        found = [each for each in sources if any(pattern.search(c.text) for c in each.python)]
        if len(found) > 1:
            found.sort(key=lambda source: _rank(source, function))
        if found:
            return found
    return []


def _rank(source: Source, function: str) -> tuple[bool, bool, int, bool, bool]:
    written = any(
        isinstance(node, ast.FunctionDef) and node.name == function and not _is_stub(node)
        for cell in source.cells
        for statement in parsing.parse(cell)[0]
        for node in (statement, *names.nested(statement))
    )
    name = source.path[-1].lower()
    return (not written, "test" in name, len(source.path), name != function, source.is_notebook)


def _is_stub(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(node, ast.Pass | ast.Raise)
        or (isinstance(node, ast.Expr | ast.Return) and isinstance(node.value, ast.Constant))
        for node in function.body
    )


def package_of(source: Source) -> str:
    return ".".join((_UPLOAD, *source.path[:-1]))


class Siblings(Loader):
    """Looks beside the main file, and then in every other folder, from the top down."""

    def __init__(
        self, sources: Sequence[Source], main: Source, run: Callable[[Source, ModuleType], None]
    ) -> None:
        self._run = run
        scripts_last = sorted(sources, key=lambda source: not source.is_notebook)
        self._files = {source.path: source for source in scripts_last}
        self._folders = {path[:end] for path in self._files for end in range(len(path))}
        self._roots = [main.path[:-1], *sorted(self._folders, key=lambda path: (len(path), path))]
        beside = {path[-1] for path in self._files if path[:-1] == main.path[:-1]}
        # As on the student's machine, their own statistics.py comes before the library's.
        self._preferred = beside - {main.path[-1], *sys.builtin_module_names, *PERMITTED_PACKAGES}

    def install(self) -> None:
        for name in self._preferred:
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        parts = tuple(name.split("."))
        is_library = parts[0] in sys.stdlib_module_names or parts[0] in PERMITTED_PACKAGES
        if is_library and parts[0] not in self._preferred:
            return None
        if parts[0] in (ipython.RUN, ipython.RUN_HERE):
            if not parts[1:]:
                return ModuleSpec(name, self, is_package=True)
            parts = parts[1:]
        for place in [parts[1:]] if parts[0] == _UPLOAD else [r + parts for r in self._roots]:
            source = self._files.get((*place, "__init__")) or self._files.get(place)
            if source or place in self._folders:
                is_package = place in self._folders
                return ModuleSpec(name, self, loader_state=source, is_package=is_package)
        return None

    def exec_module(self, module: ModuleType) -> None:
        if not (module.__spec__ and (source := module.__spec__.loader_state)):
            return
        module.__file__, package = source.file, module.__name__.partition(".")[0]
        self._run(source, sys.modules[MAIN_MODULE] if package == ipython.RUN_HERE else module)
        if package == ipython.RUN:  # It hands over its private names too.
            vars(module)["__all__"] = [name for name in vars(module) if not name.startswith("__")]
