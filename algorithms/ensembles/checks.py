"""The rules that an ensemble's input must keep."""

from numbers import Integral

from algorithms.errors import InputError
from algorithms.table import Table

MAX_CLASSES = 100
MAX_MEMBERS = 10_000
# Rows times attributes times classes: the sums that one level of one tree may need.
MAX_SUMS = 50_000_000


def classes_present(table: Table) -> list[int]:
    """The codes of the classes that occur, in a table that an ensemble can learn from."""
    table.require_classes()
    table.require_numbers()
    present = [code for code, rows in enumerate(table.class_counts) if rows]
    if len(present) > MAX_CLASSES:
        raise InputError(
            f"An ensemble takes at most {MAX_CLASSES} classes, but {table.target.name!r} has "
            f"{len(present):,}. Is it the class column?"
        )
    if table.codes.size * len(present) > MAX_SUMS:
        raise InputError(
            f"Rows times attributes times classes must be at most {MAX_SUMS:,}, "
            f"but is {table.codes.size * len(present):,}."
        )
    return present


def require_count(name: str, count: int, most: int = MAX_MEMBERS) -> None:
    if not isinstance(count, Integral) or not 1 <= count <= most:
        raise InputError(f"{name} must be a whole number from 1 to {most:,}, but is {count}.")


def require_seed(seed: int) -> None:
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"The seed must be a whole number, 0 or more, but is {seed}.")
