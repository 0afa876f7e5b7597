"""`tiebreak evaluate`: learn a model, test it, and set its measures beside ZeroR's."""

from typing import Any

import click

from tiebreak.cli.evaluate.methods import LEARNERS, OPTIONS, TREES, Method
from tiebreak.cli.evaluate.progress import progress_bar
from tiebreak.cli.evaluate.report import report_json, report_text
from tiebreak.cli.evaluate.running import Plan, run
from tiebreak.cli.solve.exporting import export_option, print_tree
from tiebreak.cli.solve.writing import format_option, listing, print_json, print_text
from tiebreak.cli.table_options import TableReader, refusing_bad_input, table_options


@click.command(epilog=f"\b\nMETHOD is one of:\n{chr(10).join(f'  {name}' for name in LEARNERS)}")
@click.argument("name", metavar="METHOD", type=click.Choice(list(LEARNERS), case_sensitive=False))
@click.argument("train")
@click.option("--test", metavar="TEST", help="Test on the rows of this table.")
@click.option("--folds", type=int, metavar="N", help="Cross-validate in N stratified folds.")
@table_options
@click.option("--test-sheet", metavar="NAME", help="The sheet of TEST to read.")
@format_option
@export_option("id3, tree, c45: print only the tree, in this form.")
def evaluate(
    name: str,
    train: str,
    test: str | None,
    folds: int | None,
    reader: TableReader,
    test_sheet: str | None,
    output: str,
    export: str | None,
    **options: Any,
) -> None:
    """Learn a classifier and measure it beside ZeroR.

    TRAIN and TEST are CSV, xlsx or ARFF files, or names of built-in tables. Without --test or
    --folds, the model is tested on the rows that it has learnt from.

    \b
    Example: tiebreak evaluate c45 iris --folds 10
    """
    _check_test(train, test, folds, test_sheet)
    if export:
        _check_export(name, is_tested=test is not None or folds is not None or output == "json")
    method = Method.chosen(name, options, has_folds=folds is not None)
    with refusing_bad_input(), progress_bar() as begin:
        begin("Reading")
        with refusing_bad_input(train):
            table = reader.table(train)
        if export:
            tree = method.learn(table.labelled(), begin("Learning"))
        else:
            rows = None if test is None else reader.test_table(test, table, test_sheet)
            findings = run(method, Plan(table, rows, folds, options["seed"]), begin)
    if export:
        print_tree(tree, export)
    elif output == "json":
        print_json(report_json(findings))
    else:
        print_text(report_text(findings))


evaluate.params.extend(OPTIONS)


def _check_test(train: str, test: str | None, folds: int | None, test_sheet: str | None) -> None:
    if test is not None and folds is not None:
        raise click.UsageError("Give --test or --folds, but not both.")
    if test is None and test_sheet is not None:
        raise click.UsageError("--test-sheet applies only with --test.")
    if train == test == "-":
        raise click.UsageError("Only one of TRAIN and TEST can be standard input.")


def _check_export(method: str, is_tested: bool) -> None:
    if method not in TREES:
        raise click.UsageError(f"--export does not apply to {method}, only to {listing(TREES)}.")
    if is_tested:
        raise click.UsageError(
            "--export prints only the tree, so it takes no --test, --folds or --format."
        )
