"""A class list comes from Canvas or Moodle, and the grades go back to the same students."""

import csv
from io import StringIO

import pytest

from tests.support.cast import client_of, enrol
from tests.support.finals import give, run_a_term
from tests.support.people import edit, hidden_fields, import_roster, post, preview

NAMESAKES = """Student,ID,SIS Login ID,Section
    Points Possible,,,
"One, Sample",51,sample1,A
"One, Sample",52,sample2,{}
"""
MOODLE = """First name,Last name,ID number,Email address
Sample,One,001,one@example.org
Sample,Two,,two@example.org
Sample,Three,003,
Sample,Four,004,
"""


def get(reader, path):
    return client_of(reader.user).get(f"/courses/{reader.course_id}/{path}")


def rows(reader, path):
    return list(csv.DictReader(StringIO(get(reader, path).content.decode("utf-8-sig"))))


@pytest.mark.parametrize("section", ["A", "B"])
def test_namesakes_go_back_to_canvas_under_their_own_ids(course, teacher, section):
    text = NAMESAKES.format(section)
    import_roster(teacher, text)
    header, points, first, second = text.splitlines()
    import_roster(teacher, "\n".join([header, points, second, first]))
    for student in teacher.students():
        give(student, course.assignments.get(slug="six-distances"), int(student.canvas_id) - 50)
    written = rows(teacher, "gradebook-canvas.csv")[1:]
    assert sorted((r["ID"], r["SIS Login ID"], r["Six squared distances"]) for r in written) == [
        ("51", "sample1", "1"),
        ("52", "sample2", "2"),
    ]


def test_namesakes_gain_their_ids_by_section_and_never_by_a_guess(teacher):
    import_roster(teacher, "Name,Section\nSample One,B\nSample One,A")
    assert "In the course already: 0." in preview(teacher, NAMESAKES.format("A")).text
    import_roster(teacher, NAMESAKES.format("B"))
    assert {(s.section.name, s.canvas_id) for s in teacher.students()} == {("A", "51"), ("B", "52")}


def test_a_merge_keeps_the_rows_identifiers(teacher, student):
    import_roster(teacher, NAMESAKES.format("B"))
    row = teacher.students().get(canvas_id="52")
    client_of(teacher.user).post(
        f"/courses/{teacher.course_id}/people/{student.pk}/merge/?other={row.pk}"
    )
    student.refresh_from_db()
    assert (student.canvas_id, student.login) == ("52", "sample2")


def test_a_username_is_never_offered_as_a_login(teacher, student):
    student.student_number = "7"
    student.save()
    for name in ("gradebook-canvas.csv", "gradebook-moodle.csv"):
        assert "student" not in rows(teacher, name)[-1].values()


def test_namesakes_without_identifiers_are_left_out_of_canvas_and_named(teacher, student):
    import_roster(teacher, "Name,Section\nSample One,A\nSample One,B")
    assert [row["Student"] for row in rows(teacher, "gradebook-canvas.csv")[1:]] == ["Student"]
    assert get(teacher, "final-grades/export/").text.count("Shares “One, Sample”") == 2


@pytest.mark.parametrize(
    ("query", "column", "names"),
    [
        ("", "ID number", ["Four", "One", "Three"]),
        ("?by=Email+address", "Email address", ["One", "Two"]),
    ],
)
def test_moodles_file_has_no_blank_identifier(teacher, query, column, names):
    import_roster(teacher, MOODLE)
    written = rows(teacher, f"gradebook-moodle.csv{query}")
    assert [row["Last name"] for row in written] == names
    assert {"ID number", "Email address", "Username"} & written[0].keys() == {column}
    assert all(row[column] for row in written)
    assert "Left out of the file: 1 of 4" in get(teacher, "final-grades/export/").text


def test_a_tutors_file_leaves_out_a_number_that_is_shared_with_another_section(
    tutor, student, classmate
):
    tutor.course.enrolments.filter(pk__in=[student.pk, classmate.pk]).update(student_number="7")
    assert rows(tutor, "gradebook-moodle.csv") == rows(tutor, "gradebook-canvas.csv")[1:] == []
    assert "Classmate" not in get(tutor, "final-grades/export/").text


def test_totals_only_leaves_out_the_exercises(teacher, student, classmate):
    run_a_term(teacher, student, classmate)
    edit(teacher, classmate, student_number="7")
    [row] = rows(teacher, "gradebook-moodle.csv?totals=on")
    assert list(row.items())[2:] == [
        ("ID number", "7"),
        ("Total", "14"),
        ("Percent", "87.98"),
        ("Final grade", "4.5"),
    ]
    possible, row, _ = rows(teacher, "gradebook-canvas.csv?totals=on")
    assert (len(row), possible["Course percent"], row["Course percent"]) == (9, "100", "87.98")


@pytest.mark.parametrize("field", ["student_number", "login", "canvas_id"])
def test_two_students_cannot_be_given_one_identifier(teacher, student, field):
    gone = enrol(teacher.course, "gone", "Monday")
    edit(teacher, gone, **{field: "a7"})
    post(teacher, "withdraw", gone.pk)
    assert "already belongs to Gone" in edit(teacher, student, **{field: "A7"}).text
    post(teacher, "add-person", first_name="New", role="student", **{field: "a7"})
    assert teacher.course.enrolments.filter(**{f"{field}__iexact": "a7"}).count() == 1


def test_the_teacher_picks_which_groups_are_sections(course, teacher):
    shown = preview(teacher, 'Name,Groups\nSample One,"Lab, Pair 1"\nSample Two,"Lab, Pair 2"')
    again = post(teacher, "import-roster", **hidden_fields(shown), groups=["Lab"])
    post(teacher, "import-roster", **hidden_fields(again) | {"import": ""}, groups=["Lab"])
    assert [student.section.name for student in teacher.students()] == ["Lab", "Lab"]
    assert not course.sections.filter(name__startswith="Pair").exists()
