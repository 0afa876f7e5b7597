"""Turns an answer into the values that JSON has."""

import sys
from collections import UserList, UserString, deque
from collections.abc import Iterator, Mapping, MappingView, Set
from decimal import Decimal
from numbers import Integral, Real

import numpy

from .wire import MAX_DEPTH, MAX_INTEGER_BITS


class NoPlainForm(Exception):
    """Its argument is the name of the type."""


class TooLarge(Exception):
    pass


class Flattener:
    """Counts as it goes, because a small object can hold the same list a billion times."""

    def __init__(self, room: int) -> None:
        self._room = room

    def plain(self, value: object, depth: int = 0) -> object:
        self._room -= 1 + (len(value) if type(value) is str else 0)
        if self._room < 0 or depth > MAX_DEPTH:
            raise TooLarge
        if type(value) is int and value.bit_length() > MAX_INTEGER_BITS:
            raise TooLarge
        if value is None or type(value) in (str, int, float, bool):
            return value
        if isinstance(value, list | tuple | range | deque | UserList | MappingView | Iterator):
            return [self.plain(item, depth + 1) for item in value]  # type: ignore[union-attr]
        if isinstance(value, Mapping):
            return {self._key(key): self.plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, Set):
            return sorted((self.plain(item, depth + 1) for item in value), key=repr)
        if isinstance(value, numpy.ndarray) and value.size > self._room:
            raise TooLarge
        return self.plain(_built_in(value), depth)

    def _key(self, key: object) -> object:
        plain = self.plain(key)
        if isinstance(plain, list | dict):
            raise NoPlainForm(type(key).__name__)
        return plain


def _built_in(value: object) -> object:
    if isinstance(value, str):
        return str.__str__(value)  # The characters themselves, whatever a subclass overrides.
    if isinstance(value, UserString):
        return value.data
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, numpy.ndarray | numpy.bool_):
        return value.tolist()
    if pandas := sys.modules.get("pandas"):
        if isinstance(value, pandas.DataFrame):
            return value.to_numpy()
        if isinstance(value, pandas.Series) and value.index.inferred_type == "string":
            return value.to_dict()
        if isinstance(value, pandas.Series | pandas.Index | pandas.api.extensions.ExtensionArray):
            return value.tolist()
    raise NoPlainForm(type(value).__name__)
