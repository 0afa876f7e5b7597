"""Writing a worked solution, for a person or for a program."""

import json
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction

import click

from algorithms.exact import Exact
from algorithms.table import Value
from exercises.notation import write_number
from exercises.quoting import printable

MOST_ROWS = 30
MOST_LISTED = 12
_LONGEST_DENOMINATOR = 10_000

format_option = click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
)


def print_text(lines: Iterable[str]) -> None:
    text = printable("\n".join(lines))
    encoding = sys.stdout.encoding  # A Windows pipe may have no ² or −.
    click.echo(text.encode(encoding, "replace").decode(encoding))


def print_json(solution: dict[str, object]) -> None:
    click.echo(json.dumps(solution))


def exact_json(number: Exact) -> int | str:
    """JSON's own numbers would round, so a fraction is a string such as "1/4"."""
    return int(number) if number.denominator == 1 else str(number)


def written(value: Value) -> str:
    """A cell or a result. A number too long to follow is rounded, and marked with ≈."""
    if value is None or isinstance(value, str):
        return value or "?"
    text = write_number(Fraction(value), "en")
    if "/" in text and value.denominator >= _LONGEST_DENOMINATOR:
        return f"≈{float(value):.10g}".replace("-", "−")
    return text


def listing(items: Sequence[str], conjunction: str = "and") -> str:
    """Items as in "a, b and c", cut short if there are too many to read."""
    if len(items) > MOST_LISTED:
        items = [*items[: MOST_LISTED - 1], f"{len(items) - MOST_LISTED + 1:,} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Indented lines whose columns line up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def left_out(total: int, things: str) -> list[str]:
    """The line that follows the first MOST_ROWS of a longer list."""
    return [f"   … and {total - MOST_ROWS:,} more {things}."] if total > MOST_ROWS else []


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
