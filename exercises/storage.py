"""Frozen dataclasses to plain JSON values and back, with fractions kept exact."""

from fractions import Fraction
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def to_json(record: object) -> Any:
    return msgspec.to_builtins(record, enc_hook=_write_fraction)


def from_json(stored: object, kind: type[T]) -> T:
    return msgspec.convert(stored, kind, dec_hook=_read_fraction)


def _write_fraction(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(f"{type(value).__name__} has no stored form")


def _read_fraction(kind: type, stored: Any) -> Fraction:
    if kind is Fraction:
        return Fraction(stored)
    raise NotImplementedError(f"{kind.__name__} has no stored form")
