"""`tiebreak roster check`: how an import would read a class list."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

import click

from exercises.decoding import NOT_UNICODE
from exercises.quoting import printable
from exercises.roster import MAX_BYTES, Field, Page, Roster, find_page, read_people
from exercises.roster.groups import SEVERAL_GROUPS, groups_of, in_sections, likely_sections
from exercises.tables.errors import TableError, listed
from exercises.tables.sheet import find_name
from tiebreak.cli.table_options import BadInput, encoding_option, note

_SHOWN = ("first_name", "last_name", "email", "student_id", "section")


@click.group()
def roster() -> None:
    """Work with class lists."""


@roster.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--column",
    "chosen",
    type=(click.Choice([field.value for field in Field]), str),
    metavar="FIELD COLUMN",
    multiple=True,
    help=f"Read a field from this heading or column number. Fields: {', '.join(Field)}.",
)
@click.option(
    "--section",
    "sections",
    metavar="GROUP",
    multiple=True,
    help="Take this group as a section, where people are in several. May be repeated.",
)
@encoding_option
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text")
def check(
    file: BinaryIO,
    chosen: Sequence[tuple[str, str]],
    sections: Sequence[str],
    encoding: str | None,
    style: str,
) -> None:
    """Show the people that an import would find in a CSV or xlsx file. Nothing is saved."""
    try:
        page = find_page(file.read(MAX_BYTES + 1), encoding)
        given = {Field(field): _place(column, page) for field, column in chosen}
        guessed = {f: place for f, place in page.guess().items() if place not in given.values()}
        mapping = guessed | given
        found = _in_sections(read_people(page, mapping), sections)
    except TableError as error:
        raise BadInput(str(error)) from error
    if page.code_page:
        note(NOT_UNICODE(encoding=page.code_page))
    columns = {field.value: page.headings[p] or str(p + 1) for field, p in mapping.items()}
    click.echo(_as_json(found, columns) if style == "json" else _as_text(found, columns))


def _in_sections(found: Roster, wanted: Sequence[str]) -> Roster:
    groups = groups_of(found.people)
    if not (groups or wanted):
        return found
    names = list(dict.fromkeys(name for person in found.people for name in person.groups))
    chosen = [find_name(name, names) for name in wanted] or likely_sections(groups)
    if not wanted:
        note(SEVERAL_GROUPS(names=listed(chosen)))
    return replace(found, people=in_sections(found.people, chosen))


def _place(column: str, page: Page) -> int:
    numbers = [str(place + 1) for place in range(len(page.headings))]
    if column in numbers:
        return numbers.index(column)
    return page.headings.index(find_name(column, page.headings))


def _as_json(found: Roster, columns: dict[str, str]) -> str:
    people = [
        {key: getattr(person, key) for key in (*_SHOWN, "login", "canvas_id", "groups")}
        | {"notes": [said.render() for said in person.notes]}
        for person in found.people
    ]
    skipped = [{"line": s.line, "text": s.text, "reason": s.reason.render()} for s in found.skipped]
    return json.dumps({"people": people, "skipped": skipped, "columns": columns})


def _as_text(found: Roster, columns: dict[str, str]) -> str:
    rows = [list(_SHOWN), *([getattr(person, key) for key in _SHOWN] for person in found.people)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
        "",
        f"People: {len(found.people)}. Rows left out: {len(found.skipped)}.",
        "Columns: " + ", ".join(f"{field} from “{name}”" for field, name in columns.items()),
        *(f"Line {p.line}: {said.render()}" for p in found.people for said in p.notes),
        *(f"Line {s.line} ({s.text}): {s.reason.render()}" for s in found.skipped),
    ]
    return printable("\n".join(lines))
