"""Which columns a file has. A cell is text, a number, or None for an empty one."""

from collections.abc import Iterator
from decimal import Decimal

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from courses.policy.terms import terms_for
from reports.exports.book import Book, Line, as_shown

Cell = str | Decimal | int | None
Table = Iterator[list[Cell]]


def gradebook(book: Book) -> Table:
    """For people. An empty cell is work without a mark, which is not the same as 0."""
    yield [
        *(_("Last name"), _("First name"), _("Username")),
        *(f"{title} ({a.points})" for title, a in zip(book.titles, book.assignments, strict=True)),
        *(_("Total"), _("Possible")),
        *(f"{category.name} (%)" for category in book.categories),
        *(_("Percent"), _("Final grade"), _("Awaiting a mark"), _("Student number"), _("Section")),
    ]
    ids, excused = [a.pk for a in book.assignments], _("Excused")
    for line in book.lines:
        user, total = line.student.user, line.total
        yield [
            *(user.last_name, user.first_name, user.sign_in_name),
            *(excused if pk in line.marks.excused else line.points.get(pk) for pk in ids),
            *(as_shown(total.points), total.possible),
            *(part.shown_percent for part in total.parts),
            *(total.shown_percent, total.grade, total.pending),
            *(line.student.student_number, line.section),
        ]


def canvas(book: Book) -> Table:
    """Canvas skips the last three columns, which are there to check its own totals against."""
    yield [
        *("Student", "ID", "SIS User ID", "SIS Login ID", "Section"),
        *book.titles,
        *("Final Points", "Final Score", "Final Grade"),
    ]
    yield ["    Points Possible", *[None] * 4, *(a.points for a in book.assignments), *[None] * 3]
    for line, cells in _for_import(book, excused="EX"):
        student, user, total = line.student, line.student.user, line.total
        name = ", ".join(filter(None, [user.last_name, user.first_name])) or str(user)
        yield [
            *(name, None, student.student_number, user.sign_in_name, line.section),
            *cells,
            *(as_shown(total.points), total.shown_percent, total.grade),
        ]


def moodle(book: Book) -> Table:
    """One cell that is no number stops Moodle's import, so there is no grade and no "EX"."""
    yield [
        *("First name", "Last name", "ID number", "Email address", "Username"),
        *book.titles,
        *("Total", "Percent"),
    ]
    for line, cells in _for_import(book, excused=None):
        student, user = line.student, line.student.user
        yield [
            *(user.first_name, user.last_name, student.student_number),
            *(student.address, user.sign_in_name),
            *cells,
            *(as_shown(line.total.points), line.total.shown_percent),
        ]


def _for_import(book: Book, excused: Cell) -> Iterator[tuple[Line, list[Cell]]]:
    """Missing work is written as 0: left empty, it would not count against the student there."""
    prefetch_related_objects(book.assignments, "accommodations")
    columns = [(a.pk, a, list(a.accommodations.all())) for a in book.assignments]
    for line in book.lines:
        cells: list[Cell] = []
        for pk, assignment, exceptions in columns:
            if pk in line.marks.excused:
                cells.append(excused)
            elif pk in line.points or pk in line.marks.pending:
                cells.append(line.points.get(pk))
            else:
                is_missing = terms_for(line.student, assignment, exceptions).is_overdue
                cells.append(0 if is_missing else None)
        yield line, cells
