"""What the commands that read a table share: its options, its errors and `--query`."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click

from algorithms.errors import InputError
from content import DATA
from exercises.quoting import printable
from exercises.tables import MAX_BYTES, TableError, built_in_names, read_table

_OPTION = re.compile(r"--|-[a-zA-Z]")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".arff")

target_option = click.option(
    "--target", metavar="COLUMN", help="The class column.  [default: the last]"
)
nominal_option = click.option(
    "--nominal",
    metavar="COLUMN",
    multiple=True,
    help="Read this column as categories, exactly as written. May be repeated.",
)
sheet_option = click.option(
    "--sheet", metavar="NAME", help="The sheet to read, if a workbook has several."
)


class BadInput(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class QueryCommand(click.Command):
    """Lets `--query` take all the values that follow it, which click's options cannot."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, list(_one_option_per_value(args)))


def query_option(purpose: str) -> Callable[..., Any]:
    """Gives a `QueryCommand` the values as `texts`."""
    about = f"{purpose}: one value per attribute, in column order."
    return click.option("--query", "texts", metavar="VALUE...", multiple=True, help=about)


def _one_option_per_value(words: list[str]) -> Iterator[str]:
    in_query = False
    for word in words:
        if _OPTION.match(word) or word.lower().endswith(_TABLE_SUFFIXES):
            in_query = word.partition("=")[0] == "--query"
            if word != "--query":
                yield word
        else:
            yield f"--query={word}" if in_query else word


def takes_table(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the TABLE argument and its options, and call it with the table read."""

    @click.argument("path", metavar="TABLE")
    @target_option
    @nominal_option
    @sheet_option
    @wraps(command)
    def run(
        path: str, target: str | None, nominal: tuple[str, ...], sheet: str | None, **others: Any
    ) -> None:
        with refusing_bad_input():
            table = read_table(content_of(path), path, target, nominal=nominal, sheet=sheet)
            command(table, **others)

    return run


def content_of(path: str) -> bytes:
    """One byte past the limit is enough for the reader to refuse the file."""
    if path == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    file = Path(path)
    try:
        if path in built_in_names() and not file.is_file():
            file = DATA / f"{path}.csv"
        with file.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        names = ", ".join(built_in_names())
        raise BadInput(
            f"Cannot read {path}: {error.strerror}. Give a file, or a built-in table: {names}."
        ) from error


@contextmanager
def refusing_bad_input(path: str | None = None) -> Iterator[None]:
    """A command that reads several files gives the `path` of the one to blame."""
    try:
        yield
    except (InputError, TableError) as error:
        source = "Standard input" if path == "-" else path
        raise BadInput(f"{source}: {error}" if source else str(error)) from error
