"""Who in a class list is a student, and in which section. The people are made up."""

import json

import pytest
from click.testing import CliRunner

from exercises.roster import find_page, read_people
from exercises.roster.groups import groups_of, in_sections, likely_sections
from exercises.tables.errors import TableError
from tiebreak.cli import main

HEADINGS = "Anrede;Vorname;Nachname;E-Mail\n"
GROUPS = """First name,Last name,Groups
Sample,One,"Everyone, Tutorial 1, Pair 1"
Sample,Two,"Everyone, Pair 2, Tutorial 1"
Sample,Three,"Everyone, Tutorial 2"
"""


def read(text):
    page = find_page(text.encode())
    return read_people(page, page.guess())


def block(role, name, headings=""):
    return f"{role}\n{headings};Sample;{name};{name}@example.org\n"


@pytest.mark.parametrize("students", ["Studierende", "Autor/-innen", "Students (1)", "Kurs 7"])
@pytest.mark.parametrize("repeats_headings", [False, True])
def test_a_role_heading_holds_for_the_rows_below_it(students, repeats_headings):
    roles = {"Lehrende": "A", "Tutor/-innen": "B", students: "C", "Leser/-innen": "D"}
    blocks = [block(role, name, HEADINGS * repeats_headings) for role, name in roles.items()]
    roster = read(HEADINGS * (not repeats_headings) + "".join(blocks))
    assert [person.last_name for person in roster.people] == ["C"]
    reasons = [row.reason.id for row in roster.skipped if row.text.startswith("Sample")]
    assert reasons == ["roster.staff", "roster.staff", "roster.guest"]


def test_canvas_with_split_names_gives_its_students_and_their_identifiers():
    [person] = read(
        "LastName,FirstName,ID,SIS Login ID,Section,Quiz (17)\n    Points Possible,,,,,10\n"
        "One,Sample,51,sample1,A,7\nStudent,Test,53,8f14e45f,A,\n"
    ).people
    assert (person.name, person.student_id) == ("Sample One", "")
    assert (person.canvas_id, person.login) == ("51", "sample1")


def test_a_row_that_comes_twice_is_known_by_its_login():
    roster = read("Name,Login\nSample One,s1\nSample One,s2\nSample One,S1\n")
    assert [person.login for person in roster.people] == ["s1", "s2"]


def test_the_limit_counts_people_and_not_lines():
    def listing(people):
        return "Class 9b\nName,Matrikelnr\n" + "".join(f"Sample One,{n}\n" for n in range(people))

    assert len(read(listing(5000)).people) == 5000
    with pytest.raises(TableError, match="at most 5000 people"):
        read(listing(5001))


@pytest.mark.parametrize(
    ("existing", "sections"),
    [
        ([], ["Tutorial 1", "Tutorial 1", "Tutorial 2"]),
        (["pair 1", "pair 2"], ["Pair 1", "Pair 2", "Tutorial 2"]),
        (["Everyone"], ["Everyone"] * 3),
    ],
)
def test_the_groups_that_divide_the_class_are_suggested_as_sections(existing, sections):
    people = read(GROUPS).people
    chosen = likely_sections(groups_of(people), existing)
    assert [person.section for person in in_sections(people, chosen)] == sections


def test_a_column_of_sections_is_not_split_at_commas():
    people = read('Name,Section\nSample One,"Monday, 10:00"\n').people
    assert (people[0].section, groups_of(people)) == ("Monday, 10:00", [])


def test_the_command_takes_the_groups_that_are_named():
    arguments = ["roster", "check", "-", "--format", "json", "--section", "pair 1"]
    found = json.loads(CliRunner().invoke(main, arguments, input=GROUPS).stdout)
    assert [person["section"] for person in found["people"]] == ["Pair 1", "", ""]
