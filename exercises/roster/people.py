"""The people on a page, and the reason for each row that is not one of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from exercises.messages import Message, Text
from exercises.quoting import quote
from exercises.roster import columns
from exercises.roster.columns import Field, folded, words
from exercises.roster.page import Page, is_email
from exercises.tables.errors import TableError
from exercises.tables.sheet import Line

NO_NAMES = Text(
    "roster.no-names",
    "No column is known to hold names or email addresses. Say which column holds what.",
)
NOT_A_PERSON = Text("roster.not-a-person", "This row is not a person.")
STAFF = Text("roster.staff", "The file lists this person as staff.")
WITHDRAWN = Text("roster.withdrawn", "The file marks this person as withdrawn or not admitted.")
REPEATED = Text("roster.repeated", "The same person is in line {line}.")
NUMBER_TAKEN = Text("roster.number-taken", "Someone else has this student number in line {line}.")
UNFIT = Text("roster.unfit", "A value is too long, or holds a control character.")
SHIFTED = Text(
    "roster.shifted",
    "This row has more values than there are headings. Put quotes around a name with a comma.",
)
BAD_EMAIL = Text("roster.bad-email", "`{value}` is not an email address, and is left out.")
ROUNDED = Text(
    "roster.rounded",
    "A spreadsheet has rounded the student number to `{value}`, so it is left out.",
)

_STAFF = words(
    "teacher, non-editing teacher, editingteacher, instructor, lecturer, TA, teaching assistant, "
    "tutor, course tutor, group tutor, administrator, admin, course administrator, manager, "
    "group administrator, designer, observer, Dozent, Dozent:in, Lehrende, Lehrkraft, Trainer, "
    "Trainer:in, Tutor:in, Tutor:innen, Kurstutor, Kurstutor:in, Kursadministrator, "
    "Kursadministrator:in, Kursadministration, Gruppenadministrator, Administrator:in, "
    "prowadzący, nauczyciel, asystent, koordynator"
)
_GONE = words(
    "withdrawn, dropped, inactive, suspended, waiting list, awaiting, Warteliste, abgemeldet, "
    "skreślony, skreślona, rezygnacja"
)
_UNSET = words(", 0, 0.0, n, no, nie, nein, false, falsch, fałsz, f, null, none, NA")
_CANVAS_EXTRAS = words(
    "points possible, student test, test student, Mögliche Punkte, Testteilnehmer, Teststudent, "
    "student testowy, testowy student, uczestnik testowy, testowy uczestnik"
)
_TOTALS = words("total, sum, average, Summe, Gesamt, razem, suma")
_PARTICLES = {"von", "van", "der", "den", "de", "del", "da", "di", "la", "le", "zu", "ten", "ter"}
_NO_VALUE = {"-", "–", "—", "N/A", "n/a", "#N/A", "NULL"}


@dataclass(frozen=True)
class Person:
    line: int
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    student_id: str = ""
    section: str = ""
    notes: tuple[Message, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True)
class Skipped:
    line: int
    text: str
    reason: Message


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    skipped: list[Skipped]


def read_people(page: Page, mapping: Mapping[Field, int]) -> Roster:
    if mapping.keys() <= {Field.STUDENT_ID, Field.SECTION, Field.ROLE}:
        raise TableError(NO_NAMES())
    reader, roster = _Reader(page, mapping), Roster([], [])
    for row in page.rows:
        person = reader.person(row)
        if reason := reader.objection(row, person) or reader.repetition(person):
            text = person.name or " ".join(row.cells)
            roster.skipped.append(Skipped(row.number, quote(text), reason))
        else:
            roster.people.append(person)
    return roster


def split_name(name: str, surname_first: bool = False) -> tuple[str, str]:
    """The first name and the surname. A comma always follows the surname."""
    if "," in name or surname_first:
        last, _, first = name.rpartition(",") if "," in name else name.partition(" ")
        return first.strip(), last.strip()
    parts = name.split()
    start = next((n for n, part in enumerate(parts) if n and part in _PARTICLES), len(parts) - 1)
    return " ".join(parts[:start]), " ".join(parts[start:])


class _Reader:
    def __init__(self, page: Page, mapping: Mapping[Field, int]) -> None:
        self.mapping, self.width = mapping, len(page.headings)
        self.logins = columns.logins(page.headings)
        self.withdrawals = columns.withdrawals(page.headings)
        self.is_canvas = columns.is_canvas(page.headings)
        self.seen: dict[tuple[str, ...], Person] = {}

    def person(self, row: Line) -> Person:
        cells = {field: _cell(row, self.mapping.get(field)) for field in Field}
        first, last = cells[Field.FIRST_NAME], cells[Field.LAST_NAME]
        whole = cells[Field.FULL_NAME] or cells[Field.SURNAME_FIRST]
        if whole and not (first and last):
            first, last = split_name(whole, surname_first=not cells[Field.FULL_NAME])
        logins = filter(is_email, (_cell(row, place) for place in self.logins))
        email = (cells[Field.EMAIL] or next(logins, "")).lower().removeprefix("mailto:")
        number = cells[Field.STUDENT_ID]
        return _checked(Person(row.number, first, last, email, number, cells[Field.SECTION]))

    def objection(self, row: Line, person: Person) -> Message | None:
        roles = set(map(folded, _cell(row, self.mapping.get(Field.ROLE)).split(",")))
        flags = {folded(_cell(row, place)) for place in self.withdrawals}
        if self._is_aside(row, person):
            return NOT_A_PERSON()
        if any(row.cells[self.width :]):
            return SHIFTED()
        if roles.intersection(_STAFF):
            return STAFF()
        if roles.intersection(_GONE) or flags.difference(_UNSET):
            return WITHDRAWN()
        return None if _fits(person) else UNFIT()

    def repetition(self, person: Person) -> Message | None:
        """Siblings may share an address, and strangers a name, but nobody shares a number."""
        name = person.name.casefold()
        if not (person.student_id or person.email):
            return None
        key = (person.student_id.casefold(),) if person.student_id else (person.email, name)
        earlier = self.seen.setdefault(key, person)
        if earlier is person:
            self.seen.setdefault((person.email, name), person)
            return None
        is_same = earlier.name.casefold() == name
        return (REPEATED if is_same else NUMBER_TAKEN)(line=earlier.line)

    def _is_aside(self, row: Line, person: Person) -> bool:
        name, filled = folded(person.name), [cell for cell in row.cells if cell]
        if (
            self.is_canvas
            and folded(_cell(row, self.mapping.get(Field.FULL_NAME))) in _CANVAS_EXTRAS
        ):
            return not person.email
        if person.email:
            return False
        is_lone = len(filled) == 1 and self.width > 1
        is_whole_name = bool(person.first_name and person.last_name) and not self.is_canvas
        is_note = not is_whole_name or any(char.isdigit() or char in ":#" for char in filled[0])
        return not name or name in _TOTALS or (is_lone and is_note)


def _cell(row: Line, place: int | None) -> str:
    text = "" if place is None or place >= len(row.cells) else row.cells[place]
    return "" if text in _NO_VALUE else text


def _checked(person: Person) -> Person:
    """A bad address or number costs the person that value, and not their place."""
    if person.email and not is_email(person.email):
        person = replace(person, email="", notes=(BAD_EMAIL(value=quote(person.email)),))
    whole, _, decimals = person.student_id.replace(",", ".").partition(".")
    if whole.isdecimal() and decimals in ("0", "00"):
        return replace(person, student_id=whole)
    if whole.isdecimal() and "E+" in decimals.upper():
        note = ROUNDED(value=quote(person.student_id))
        return replace(person, student_id="", notes=(*person.notes, note))
    return person


def _fits(person: Person) -> bool:
    longest = [
        (person.first_name, 150),
        (person.last_name, 150),
        (person.student_id, 64),
        (person.section, 100),
    ]
    return all(len(text) <= most and min(text, default=" ") >= " " for text, most in longest)
