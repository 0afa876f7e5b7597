"""Reading a class list from CSV or xlsx, as course systems and spreadsheets save it.

    page = find_page(content)
    roster = read_people(page, page.guess())

Both raise a `TableError` that says what to change.
"""

from exercises.roster.cells import MAX_BYTES
from exercises.roster.columns import Field
from exercises.roster.page import Page, find_page, is_email
from exercises.roster.people import Person, Roster, Skipped, read_people

__all__ = [
    "MAX_BYTES",
    "Field",
    "Page",
    "Person",
    "Roster",
    "Skipped",
    "find_page",
    "is_email",
    "read_people",
]
