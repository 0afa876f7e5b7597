"""Class lists in each system's layout. The people in them are made up."""

import io
import json

import pytest
import xlsxwriter
from click.testing import CliRunner

from exercises.roster import find_page, read_people
from exercises.tables.errors import TableError
from tiebreak.cli import main

EXPECTED = [
    ("Łucja", "Żółć", "lucja@example.org", "00123"),
    ("Jan Paul", "von Müller", "jan@example.org", "04567"),
]
LISTS = {
    "canvas": """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (17)
,,,,,Manual Posting
    Points Possible,,,,,10
"Żółć, Łucja",51,00123,Lucja@Example.org,Monday,EX
"von Müller, Jan Paul",52,04567,jan@example.org,Monday,7
"Student, Test",53,,8f14e45fceea167a,Monday,
""",
    "moodle": """"First name",Surname,"ID number","Email address",Groups
Łucja,Żółć,00123,lucja@example.org,A
"Jan Paul","von Müller",04567,jan@example.org,
""",
    "usos": """"os_id";"nazwisko";"imie";"imie2";"skreslony";"rezygnacja";"nr_albumu";"email"
"1";"Żółć";"Łucja";"Maria";"0";"0";"00123";"lucja@example.org"
"2";"Były";"Adam";"";"1";"0";"00999";"adam@example.org"
"3";"von Müller";"Jan Paul";"";"N";"";"04567";"jan@example.org"
"4";"Była";"Ewa";"";"N";"T";"00998";"ewa@example.org"
""",
    "stud.ip": """Status;Titel;Vorname;Nachname;Nutzernamen;E-Mail;Matrikelnr
dozent;Dr.;Eva;Lehr;elehr;eva@example.org;
autor;;Łucja;Żółć;lz;lucja@example.org;00123
autor;;Jan Paul;von Müller;jm;jan@example.org;04567
""",
    "ilias": """Rolle;Name;Vorname;Benutzername;Matrikelnummer
Kurstutor;Lehr;Eva;eva@example.org;
Kursmitglied;Żółć;Łucja;lucja@example.org;00123
Kursmitglied;von Müller;Jan Paul;jan@example.org;04567
""",
    "by hand": """Class

Name\tContact\tID
Łucja Żółć\tlucja@example.org\t="00123"

Jan Paul  von Müller\tjan@example.org\t'04567
Łucja Żółć\tLUCJA@example.org\t00123
Printed on 2 January
""",
}


def read(content):
    page = find_page(content, "cp1250")
    return read_people(page, page.guess())


def people(content):
    return [(p.first_name, p.last_name, p.email, p.student_id) for p in read(content).people]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1250", "utf-16"])
@pytest.mark.parametrize("system", LISTS)
def test_each_system_gives_the_same_people(system, encoding):
    assert people(LISTS[system].encode(encoding)) == EXPECTED


def test_each_row_that_is_left_out_has_its_reason():
    reasons = {
        system: [(row.line, row.reason.id) for row in read(LISTS[system].encode()).skipped]
        for system in ("usos", "ilias", "by hand")
    }
    assert reasons == {
        "usos": [(3, "roster.withdrawn"), (5, "roster.withdrawn")],
        "ilias": [(2, "roster.staff")],
        "by hand": [(7, "roster.repeated"), (8, "roster.not-a-person")],
    }


def test_a_workbook_keeps_the_zeros_that_only_its_format_shows():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet("Notes").write_column(0, 0, ["Bring", "a", "ruler", "please"])
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["Imię", "Nazwisko", "E-mail", "Nr albumu"])
        for row, person in enumerate(EXPECTED, start=3):
            sheet.write_row(row, 1, person[:3])
            sheet.write_number(row, 4, int(person[3]), book.add_format({"num_format": "00000"}))
    assert people(file.getvalue()) == EXPECTED


def test_canvas_s_own_id_is_no_student_number():
    content = b'Student,ID,SIS Login ID,Section\n"Lee, Ann",51,alee,A'
    assert people(content) == [("Ann", "Lee", "", "")]


@pytest.mark.parametrize("text", ["Name\nAnn Lee\nBo Li", "Name\nLee, Ann\nLi, Bo"])
def test_a_list_of_names_is_enough(text):
    assert people(text.encode()) == [("Ann", "Lee", "", ""), ("Bo", "Li", "", "")]


def test_siblings_may_share_an_address_and_strangers_a_name():
    content = b"Name,Email\nAnn Lee,home@example.org\nBo Lee,home@example.org\nCy Li,\nCy Li,"
    assert len(people(content)) == 4


def test_a_spoilt_value_is_named_and_not_taken():
    [person] = read(b"Name;Email;ID\nAnn Lee;ann@;1,23457E+11").people
    assert (person.email, person.student_id) == ("", "")
    assert [note.id for note in person.notes] == ["roster.bad-email", "roster.rounded"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "roster.empty"),
        (b"Name,Email\n", "roster.empty"),
        (b"a,b\nc,d", "roster.no-names"),
        (b"PK\x03\x04 and no more", "table.not-xlsx"),
        (b"Name\n" + b"Ann Lee\n" * 6000, "roster.too-large"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_roster_is_refused(content, reason):
    with pytest.raises(TableError) as refusal:
        read(content)
    assert refusal.value.message.id == reason


def test_the_command_maps_columns_of_a_file_without_headings():
    arguments = ["--column", "surname_first", "2", "--column", "student_id", "1", "--format=json"]
    result = CliRunner().invoke(main, ["roster", "check", "-", *arguments], "007;Lee Ann\n08;Li Bo")
    found = [(p["last_name"], p["student_id"]) for p in json.loads(result.output)["people"]]
    assert found == [("Lee", "007"), ("Li", "08")]
