from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.tables import MAX_BYTES, TableError, built_in, built_in_names, read_table

CLEAN = "smak,cena,ocena\nsłodki,2.5,hit\nkwaśny,-3,kit\nsłodki,4,hit\n"
EXAMPLES = [(("słodki", Fraction(5, 2)), "hit"), (("kwaśny", -3), "kit"), (("słodki", 4), "hit")]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
HEADER, *LINES = CLEAN.splitlines()

SAVED_AS = {
    "semicolons and decimal commas": SEMICOLONS,
    "a sep line": "sep=;\r\n" + SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "quoted decimal commas": CLEAN.replace("2.5", '"2,5"'),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": "Napoje\n\n" + CLEAN,
    "a padded title": "Napoje;;\nAutor:;Anna;\n" + SEMICOLONS,
    "a title with as many commas as the table": "Napoje, klasa 2b, jesień\n\n" + CLEAN,
    "comments": "# smak, cena, i ocena\n# z, ankiety, szkolnej\n" + CLEAN + "# koniec\n",
    "a footnote": CLEAN + "\nŹródło: sklepik\n",
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": "\n".join(f",{line.replace(',', ',,')}," for line in [HEADER, *LINES]),
    "stray spaces": CLEAN.replace(",", " ,\N{NO-BREAK SPACE}"),
    "row numbers": f",{HEADER}\n" + "".join(f"{n},{line}\n" for n, line in enumerate(LINES)),
    "a repeated header": "\n".join([HEADER, LINES[0], HEADER, *LINES[1:]]),
    "another letter case": CLEAN.replace("4,hit", "4,HIT"),
    "a full stop": CLEAN.replace("4,hit", "4,hit."),
    "combining accents": CLEAN.replace("ś", "s\N{COMBINING ACUTE ACCENT}"),
    "full-width digits": CLEAN.replace("4", "４"),
}


def read(text, **options):
    return read_table(text.encode(), "table.csv", **options)


def numbers(*cells, separator=";"):
    table = read(f"x{separator}y\n" + "".join(f'"{cell}"{separator}a\n' for cell in cells))
    return [value for (value,) in table.rows]


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(text):
    table = read(text)
    assert (table.names, table.examples) == (("smak", "cena"), EXAMPLES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_it_reads_the_usual_encodings(encoding):
    assert read_table(CLEAN.encode(encoding), "TABLE.CSV", encoding="cp1250").examples == EXAMPLES


def test_it_reads_numbers_in_many_forms():
    forms = ["0.25", ",25", "+25e-2", "1/4", "25 %", "0,25 zł", "$0.250"]
    assert numbers(*forms) == [Fraction(1, 4)] * len(forms)
    assert numbers("−1 234,5", "-1.234,5", "-1,234.5", "-1'234.5") == [Fraction(-2469, 2)] * 4


def test_the_other_numbers_settle_one_with_two_readings():
    assert numbers("1,234", "2,5")[0] == Fraction("1.234")
    assert numbers("1,234", "1,000,000")[0] == 1234
    assert numbers("1.234", separator=",") == [Fraction("1.234")]


def test_missing_values_are_blank_or_marked():
    assert numbers("1", "", "?", "NA") == [1, None, None, None]


def test_the_target_is_found_in_any_letter_case():
    assert read(CLEAN, target=" SMAK").labels == ("słodki", "kwaśny", "słodki")


def test_a_nominal_column_is_taken_as_written():
    table = read("doors,gene,y\n2,Aa,a\n4,aa,b\n5more,AA,b\n", nominal=["doors", "gene"])
    assert table.rows == (("2", "Aa"), ("4", "aa"), ("5more", "AA"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no rows"),
        ("x,y\n", "no rows"),
        ("x y\n1 a\n", "at least two columns"),
        ("8,3,hit\n7,4,kit\n", "Line 1 looks like an example"),
        ("sun,yes\nsun,no\nrain,yes\n", "Line 1 looks like an example"),
        ("x,x,y\n1,2,a\n", "Two columns are named `x`"),
        ("x,,y\n1,2,a\n3,4,a\n", "Line 2 has `2` in column 2, which has no name"),
        ("w,x,y\n1,2,a\n\n3,b\n4,5,a\n", "3 in all, but line 4 has 2"),
        ("x,y\n1,5,a\n2,5,a\n", "2 in all, but line 2 has 3"),
        ('x,y\n1,a\n2,"b\n3,a\n', "line 3 .* quote is never closed"),
        ("x,y\n1,a\nNaN,b\n", "line 3 has `NaN` in column `x`"),
        ("x,y\n1,a\nfive,b\n3,a\n", "`x` holds numbers, but line 3 has `five`"),
        ("x;y\n7;a\n1,234;b\n", "Line 3 has `1,234`.*`1234`.*`1,2340`"),
        ("x;y\n2,5;a\n1.234;b\n", "Line 3 has `1.234`.*two ways"),
        ("x,y\nAa,p\naa,q\n", "Line 3 has `aa`.*other lines have `Aa`"),
        ("x,y\n1e999999999,a\n", "exponent from −100 to 100"),
        pytest.param(f"x,y\n{'9' * 5000},a\n", "up to 40 digits", id="digits"),
        pytest.param("x," * 2_000_001, "more than 2000000 cells", id="cells"),
        pytest.param("x" * (MAX_BYTES + 1), "larger than 20 MB", id="bytes"),
        ("x,y\n\0\1\2", "binary data"),
    ],
)
def test_an_unfit_file_is_told_the_cause(text, complaint):
    with pytest.raises(TableError, match=complaint):
        read(text)


def test_an_unknown_target_is_shown_the_columns():
    with pytest.raises(TableError) as refusal:
        read(CLEAN, target="kolor")
    assert (
        refusal.value.message.render()
        == "Nothing is named `kolor`. Choose from: smak, cena, ocena."
    )


PIECES = [*"a1,;\t\n\r\"'?%{}. -e", "sep=", "# ", "@attribute x ", "real\n", "@data\n", "1,234"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_a_table_or_a_message(text):
    try:
        outcome = read(text).rows
    except TableError as error:
        outcome = error.message.render()
    assert outcome


def test_the_built_in_tables_have_their_rows():
    assert {name: len(built_in(name)) for name in built_in_names()} == {
        "breast-cancer-wdbc": 569,
        "contact-lenses": 24,
        "drinks": 6,
        "fruit-counts": 3,
        "iris": 150,
        "mushroom": 8124,
        "wachstum": 16,
        "weather.nominal": 14,
        "weather.numeric": 14,
    }


def test_a_path_is_not_a_built_in_table():
    with pytest.raises(TableError, match="No built-in table"):
        built_in("../data/drinks")
