"""A course's students by its assignments."""

import csv
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from courses.models import Assignment, Enrolment
from exercises.notation import write_points
from grading.standings import Record, records


@dataclass(frozen=True)
class Gradebook:
    assignments: list[Assignment]
    records: list[Record]


def gradebook(reader: Enrolment) -> Gradebook:
    students = reader.students().select_related("user", "course")
    by_name = sorted(students, key=lambda s: (s.user.last_name.casefold(), s.user.first_name))
    assignments = [a for a in reader.course.assignments.all() if a.is_set and a.points]
    return Gradebook(assignments, records(by_name, assignments))


def write_csv(book: Gradebook, output: Any) -> None:
    """An empty cell is work without a mark, which is not the same as 0."""
    output.write("\N{BYTE ORDER MARK}")  # Without it, Excel misreads Polish and German letters.
    writer = csv.writer(output)
    titles = [f"{a.title} ({a.points})" for a in book.assignments]
    writer.writerow(
        [_("Last name"), _("First name"), _("Username"), *map(_as_text, titles), _("Total")]
    )
    for record in book.records:
        user = record.enrolment.user
        points = [*(standing.points for standing in record.standings), record.total]
        names = [user.last_name, user.first_name, user.username]
        writer.writerow([*map(_as_text, names), *map(_as_number, points)])


def _as_text(text: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def _as_number(points: Fraction | None) -> str:
    return "" if points is None else write_points(points, "en")
