"""Who is no student, going by the roles that known systems name in a column or a heading."""

from collections.abc import Iterable
from string import digits

from exercises.messages import Message, Text
from exercises.roster.columns import folded, words
from exercises.tables.sheet import Line

STAFF = Text("roster.staff", "The file lists this person as staff.")
GUEST = Text("roster.guest", "The file lists this person as a guest, who only reads along.")
WITHDRAWN = Text("roster.withdrawn", "The file marks this person as withdrawn or not admitted.")

_STAFF = words(
    "teacher, teachers, non-editing teacher, editingteacher, instructor, instructors, lecturer, "
    "lecturers, TA, TAs, teaching assistant, teaching assistants, staff, tutor, tutors, "
    "course tutor, group tutor, administrator, admin, course administrator, manager, "
    "group administrator, designer, observer, Dozent, Dozent:in, Dozent:innen, Dozenten, "
    "Dozierende, Lehrende, Lehrkraft, Lehrkräfte, Leiter:in, Leiter:innen, Vertretung, "
    "Vertretungen, Trainer, Trainer:in, Tutor:in, Tutor:innen, Tutoren, Kurstutor, Kurstutor:in, "
    "Kursadministrator, Kursadministrator:in, Kursadministration, Gruppenadministrator, "
    "Administrator:in, prowadzący, nauczyciel, nauczyciele, asystent, asystenci, koordynator"
)
_GUESTS = words("guest, guests, reader, readers, Leser:in, Leser:innen, Gast, Gäste, gość, goście")
_GONE = words(
    "withdrawn, dropped, inactive, suspended, waiting list, awaiting, Warteliste, "
    "abgemeldet, Vorläufig akzeptierte Person, Vorläufig akzeptierte Personen, "
    "Vorläufig akzeptierte Teilnehmer:innen, skreślony, skreślona, rezygnacja"
)
_STUDENTS = words(
    "students, participants, members, authors, Studierende, Teilnehmende, Mitglieder, "
    "Autor:innen, studenci, uczestnicy, uczniowie"
)
_ROLES = {*_STAFF, *_GUESTS, *_GONE, *_STUDENTS}


def role_in(line: Line) -> str:
    """The role that a heading such as "Tutors" or "Students (24)" gives to the rows below it."""
    role = folded(next(filter(None, line.cells))).rstrip(digits)
    return role if role in _ROLES else ""


def objection_to(roles: Iterable[str]) -> Message | None:
    given = set(map(folded, roles))
    reasons = [(_STAFF, STAFF), (_GONE, WITHDRAWN), (_GUESTS, GUEST)]
    return next((reason() for known, reason in reasons if given.intersection(known)), None)
