"""Tables as pandas, R, Orange, Weka and Markdown write them, and tables without a header."""

import io
import json
from fractions import Fraction

import pandas as pd
import pytest
from click.testing import CliRunner

from exercises.tables import Hints, TableError, read_sheet, read_table, read_test_table
from exercises.tables.columns import build_table
from exercises.tables.remarks import remarks_on
from tiebreak.cli import main

NAMES = ("colour", "size", "fate")
ROWS = [("red", "big", "keep"), ("blue", "small", "toss"), ("green", "big", "toss")]
EXAMPLES = [(row[:2], row[2]) for row in ROWS]
FRAME = pd.DataFrame(ROWS, columns=NAMES)


def lines(pattern, rows=ROWS):
    return "".join(pattern.format(*row, n=n) + "\n" for n, row in enumerate(rows, start=1))


def saved_again(text):
    return pd.read_csv(io.StringIO(text)).to_csv()


TABS = lines("{}\t{}\t{}")
WRITTEN_BY = {
    "Orange": "colour\tsize\tfate\nd\td\td\n\t\tclass\n" + TABS,
    "Orange, under a title": "Fruit\n\ncolour\tsize\tfate\nd\td\td\n\n\t\tclass\n" + TABS,
    "Orange, without roles": "colour\tsize\tfate\ndiscrete\tbig small\td\n\t\t\n" + TABS,
    "Orange, without types": "colour\tsize\tfate\n\t\t\n\t\tclass\n" + TABS,
    "Orange, with the class first and a meta column": "fate\tno\tcolour\tsize\n"
    "keep toss\tc\td\td\nclass\tmeta\tunit=none\n" + lines("{2}\t{n}\t{0}\t{1}"),
    "Orange, in one line": "D#colour,mS#note,size,cD#fate\n" + lines("{},no. {n},{},{}"),
    "Markdown": "| colour | size | fate |\n|---|:-:|--:|\n" + lines("| {} | {} | {} |"),
    "Markdown, short": "Data:\n\n|colour|size|fate|\n|-|-|-|\n" + lines("|{}|{}|{}|"),
    "Markdown, unframed": "colour | size | fate\n--- | --- | ---\n" + lines("{} | {} | {}"),
    "Markdown, with an index": "| | colour | size | fate |\n|--:|:--|:--|:--|\n"
    + lines("| {n} | {} | {} | {} |"),
    "a database console": "+---+---+---+\n| colour | size | fate |\n+---+---+---+\n"
    + lines("| {} | {} | {} |")
    + "+---+---+---+\n",
    "pandas": FRAME.to_csv(),
    "pandas, three times": saved_again(saved_again(FRAME.to_csv())),
    "pandas, after concat": FRAME.set_axis([0, 1, 0]).to_csv(),
    "pandas, with named rows": FRAME.set_axis(["ant", "bee", "cat"]).to_csv(),
    "pandas, with a trailing comma": saved_again(lines("{},{},{},", [NAMES, *ROWS])),
    "R's write.csv": '"","colour","size","fate"\n' + lines('"{n}","{}","{}","{}"'),
    "R's write.table": '"colour" "size" "fate"\n' + lines('"{n}" "{}" "{}" "{}"'),
    "R's write.table, with tabs": '"colour"\t"size"\t"fate"\n' + lines('"r{n}"\t"{}"\t"{}"\t"{}"'),
    "R's write.table, unquoted": "colour\tsize\tfate\n" + lines("{n}\t{}\t{}\t{}"),
    "Weka, with spaces": "@relation r\n@attribute colour {red blue green}\n"
    "@attribute size string\n@attribute fate {keep, toss}\n@data\n" + lines("{}  '{}' {}"),
}
SMOKERS = "smoker,sport,sick\nsmoker,sport,sick\nnon,sport,well\nsmoker,none,sick\nnon,none,well\n"


def read(text, **options):
    return read_table(text.encode(), "table.txt", **options)


def remarks(text):
    sheet = read_sheet(text.encode(), "", Hints())
    return {said.id: said.render() for said in remarks_on(sheet, build_table(sheet, None, ()))}


@pytest.mark.parametrize("text", WRITTEN_BY.values(), ids=WRITTEN_BY)
def test_each_program_gives_the_same_table(text):
    table = read(text)
    assert ((*table.names, table.target.name), table.examples) == (NAMES, EXAMPLES)


def test_a_gap_in_the_first_row_does_not_hide_a_header_above_row_numbers():
    assert read(",x,y\n0,,a\n1,2,b\n2,3,a\n").rows == ((None,), (2,), (3,))


def test_orange_says_which_numbers_are_categories_and_what_is_missing():
    table = read("legs\tweight\tkind\nd\tc\td\n\t\tclass\n2\t1.5\td\n4\t~\tc\n")
    assert table.examples == [(("2", Fraction(3, 2)), "d"), (("4", None), "c")]


@pytest.mark.parametrize("rows", ["c,d\nc,m\nd,m\n", "c,d\n\nc,e\n", "-,-\n+,-\n-,+\n"])
def test_examples_that_look_like_a_header_line_stay_examples(rows):
    assert len(read("x,y\n" + rows)) == len(rows.split())


def test_a_bare_na_among_quoted_words_is_missing_and_a_quoted_one_is_a_word():
    table = read('"land","code","y"\n"a",NA,"p"\nNA,"NA","q"\n"x,NA,y","DE","p"\n')
    assert table.examples == [(("a", None), "p"), ((None, "NA"), "q"), (("x,NA,y", "DE"), "p")]


def test_where_no_word_is_quoted_na_stays_a_word_and_is_pointed_out():
    text = "code,y\nNA,p\nDE,q\nDE,p\n"
    assert read(text).rows[0] == ("NA",)
    assert "column `code`" in remarks(text)["table.na-as-word"]


@pytest.mark.parametrize(
    "text", ["ant,red,keep\nbee,red,keep\ncat,blue,toss\n", "7,NA,hit\n8,3,kit\n9,4,kit\n", SMOKERS]
)
def test_a_doubtful_first_line_is_asked_about_and_can_be_either(text):
    with pytest.raises(TableError, match="Line 1 looks like an example"):
        read(text)
    headed, bare = read(text, has_header=True), read(text, has_header=False)
    assert (headed.names[0], len(headed)) == (text.split(",")[0], text.count("\n") - 1)
    assert (bare.names, bare.target.name, len(bare)) == (("x1", "x2"), "x3", text.count("\n"))


def test_a_word_above_numbers_makes_a_header_of_numbered_columns():
    assert read("0,1,target\n0.5,1,0\n1,0.5,1\n").names == ("0", "1")


def test_without_a_header_a_first_example_with_gaps_is_kept():
    table = read("Title\n,2,a\n1,,a\n3,4,b\n5,6,b\n7,8,a\n", has_header=False)
    assert table.rows[:3] == ((None, 2), (1, None), (3, 4))


def test_test_rows_keep_an_example_that_equals_the_header():
    training = read(SMOKERS, has_header=True)
    assert read_test_table(SMOKERS.encode(), "test.csv", training).examples == training.examples


@pytest.mark.parametrize(
    ("name", "cell", "is_pointed_out"),
    [
        ("Day", "D{n}", True),
        ("X", "{n}", True),
        ("PatientID", "{n}07", True),
        ("height", "1{n}0", False),
        ("humid", "{n}.5", False),
        ("colour", "red", False),
    ],
)
def test_a_column_that_identifies_rows_is_pointed_out(name, cell, is_pointed_out):
    said = remarks(f"{name},size,fate\n" + lines(cell + ",{1},{2}", ROWS * 2))
    assert (f": {name}." in said.get("table.identifies-rows", "")) == is_pointed_out


def solve(tmp_path, content, *options, language="en_US.UTF-8"):
    (file := tmp_path / "table.csv").write_bytes(content)
    arguments = ["solve", "root-split", str(file), "--format", "json", *options]
    return CliRunner().invoke(main, arguments, env={"LANGUAGE": language})


@pytest.mark.parametrize(
    ("language", "options", "name"),
    [
        ("en", [], "Muñoz"),
        ("de_DE", [], "Muñoz"),
        ("pl_PL", [], "Muńoz"),
        ("pl_PL", ["--encoding", "cp1252"], "Muñoz"),
    ],
)
def test_the_code_page_is_that_of_the_language_unless_one_is_chosen(
    tmp_path, language, options, name
):
    result = solve(tmp_path, "Muñoz,y\n1,a\n2,b\n".encode("cp1252"), *options, language=language)
    assert json.loads(result.stdout)["best"] == [name]
    assert "--encoding" in result.stderr


def test_an_unknown_encoding_is_shown_some_that_are_known(tmp_path):
    result = solve(tmp_path, b"x,y\n1,a\n", "--encoding", "hex")
    assert (result.exit_code, "windows-1252" in result.stderr) == (2, True)


def test_each_message_names_the_option_that_answers_it(tmp_path):
    days = ("Day,size,fate\n" + lines("D{n},{1},{2}", ROWS * 2)).encode()
    assert "--ignore" in solve(tmp_path, days).stderr
    without = solve(tmp_path, days, "--ignore", "day")
    assert (json.loads(without.stdout)["best"], without.stderr) == (["size"], "")
    assert "--header or --no-header" in solve(tmp_path, SMOKERS.encode()).stderr
    assert json.loads(solve(tmp_path, SMOKERS.encode(), "--header").stdout)["best"] == ["smoker"]
