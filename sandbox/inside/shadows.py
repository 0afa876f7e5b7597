"""Undoes a demo's `max = max(scores)` or `knn = knn(...)`, once the top level has run."""

import ast
import builtins
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from types import ModuleType
from typing import Any, NamedTuple

from . import names
from .sources import Place


class Hidden(NamedTuple):
    """A name that a function reads, and whose new value it may or may not mean."""

    namespace: dict[str, object]
    name: str
    earlier: object


def forgiving(function: Callable[..., Any], hidden: Sequence[Hidden]) -> Callable[..., Any]:
    """Let a call that fails try again with the earlier meanings, as `dtype=float` may need."""

    def call(*arguments: object) -> object:
        untouched = deepcopy(arguments)
        try:
            return function(*arguments)
        except (TypeError, AttributeError) as error:
            first_error = error
        for some in [*([each] for each in hidden), hidden]:
            later = [namespace.get(name) for namespace, name, _ in some]
            for namespace, name, earlier in some:
                namespace[name] = earlier
            try:
                return function(*deepcopy(untouched))
            except (TypeError, AttributeError):
                for (namespace, name, _), value in zip(some, later, strict=True):
                    namespace[name] = value
        raise first_error

    return call if hidden else function


class Shadows:
    def __init__(self, namespace: dict[str, object]) -> None:
        self._namespace = namespace
        self._tools: dict[str, object] = {}  # The last function, class or module under each name.
        self._hidden: dict[str, Place] = {}
        self.still_hidden: list[Hidden] = []

    def notice(self, node: ast.stmt, place: Place) -> None:
        """Takes stock after a statement has run."""
        deleted = names.read(node) if isinstance(node, ast.Delete) else set()
        bound = names.bound(node)
        for name in list(self._namespace) if "*" in bound else bound | deleted:
            value = self._namespace.get(name)
            if callable(value) or isinstance(value, ModuleType):
                self._tools[name] = value
                self._hidden.pop(name, None)
            elif name in self._tools or (name in self._namespace and hasattr(builtins, name)):
                self._hidden.setdefault(name, place)

    def lift(self, statements: Sequence[ast.stmt], wanted: str) -> Iterator[tuple[str, Place]]:
        """Restores a name only where the file's functions could not work with its new value."""
        if not self._hidden:
            return
        inner = [part for node in statements for part in (node, *names.nested(node))]
        definitions = [node for node in inner if isinstance(node, names.DEFINITIONS)]
        for name, place in self._hidden.items():
            users = [node for node in definitions if name in names.read(node)]
            earlier = self._tools.get(name, getattr(builtins, name, None))
            if name == wanted or any(self._is_broken(name, user) for user in users):
                self._namespace[name] = earlier
                yield name, place
            elif users:
                self.still_hidden.append(Hidden(self._namespace, name, earlier))

    def _is_broken(self, name: str, user: ast.stmt) -> bool:
        value = self._namespace.get(name)
        for part in ast.walk(user):
            match part:
                case ast.Attribute(ast.Name(owner), member) if owner == name:
                    if not hasattr(value, member):
                        return True
                case ast.Call(ast.Name("map" | "filter" | "defaultdict"), [ast.Name(first), *_]):
                    if first == name:
                        return True
        return name in names.called(user)
