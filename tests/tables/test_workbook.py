import io
import zipfile
from fractions import Fraction

import pytest
import xlsxwriter

from exercises.tables import TableError, read_table
from exercises.tables.errors import MAX_UNPACKED_BYTES

ROWS = [["x", "y"], [1, "a"], [2, "b"]]


def workbook(finish=lambda sheet: None, **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        finish(sheet)
    return file.getvalue()


def read(content, **options):
    return read_table(content, "table.xlsx", **options)


def test_it_reads_cells_as_excel_shows_them():
    rows = [["Plants"], [], ["", "x", "wet", "y"], ["", 0.1 + 0.7, True, 1], ["", 1.234, False, 2]]
    table = read(workbook(data=[*rows, ["", "2,5", None, 1]]))
    assert table.examples == [
        ((Fraction("0.8"), "TRUE"), "1"),
        ((Fraction("1.234"), "FALSE"), "2"),
        ((Fraction("2.5"), None), "1"),
    ]


def test_it_passes_over_a_sheet_of_notes():
    assert read(workbook(notes=[["Read me"], ["first"]], data=ROWS)).labels == ("a", "b")


def test_it_asks_which_of_two_tables_is_meant():
    content = workbook(train=ROWS, test=ROWS[:2])
    with pytest.raises(TableError, match="Several sheets hold a table: train, test"):
        read(content)
    assert read(content, sheet="Test").labels == ("a",)


def test_a_failed_formula_is_not_taken_for_a_missing_value():
    content = workbook(lambda sheet: sheet.write_formula("A3", "=1/0", None, "#DIV/0!"), data=ROWS)
    with pytest.raises(TableError, match="line 3 has `#DIV/0!`"):
        read(content)


def test_it_refuses_one_cell_in_the_far_corner():
    with pytest.raises(TableError, match="spans more than"):
        read(workbook(lambda sheet: sheet.write("XFD1048576", 1), data=ROWS))


def test_it_refuses_a_long_text_used_in_many_cells():
    with pytest.raises(TableError, match="unpacks to more than"):
        read(workbook(data=[["x" * 32_000] * 100] * 40))


def test_it_refuses_a_file_that_unpacks_too_far():
    file = io.BytesIO(workbook(data=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(MAX_UNPACKED_BYTES))
    with pytest.raises(TableError, match="unpacks to more than"):
        read(file.getvalue())


def test_it_refuses_a_file_that_was_cut_short():
    with pytest.raises(TableError, match="damaged"):
        read(workbook(data=ROWS)[:-100])
