"""`tiebreak solve check-tree`: whether a given tree follows the method, and where it does not."""

import json
from typing import Any, BinaryIO

import click

from algorithms import trees
from algorithms.criteria import Criterion
from algorithms.errors import InputError
from algorithms.table import Table
from algorithms.trees import Stopping
from exercises.tables import MAX_BYTES
from tiebreak.cli.solve.writing import format_option, print_json, print_text
from tiebreak.cli.table_options import takes_table
from tiebreak.cli.tree_options import takes_growth_rules


@click.command("check-tree")
@takes_table
@takes_growth_rules
@click.option("--tree", "file", type=click.File("rb"), required=True, help="The tree, in JSON.")
@format_option
def check_tree(
    table: Table, criterion: Criterion, stopping: Stopping, file: BinaryIO, output: str
) -> None:
    """Check a decision tree, and name each node at fault.

    TABLE is a CSV, xlsx or ARFF file, or the name of a built-in table. The tree is one that
    --export json wrote, or is written by hand. Then a leaf is its label, and the branch "" is for
    missing values:

    \b
    ["sky", {"rain": "no", "sun": ["heat", 25, {"<=": "yes", ">": "no"}]}]
    """
    verdict = trees.check_tree(table, _read(file), criterion, stopping)
    if output == "text":
        print_text([verdict.describe()])
        return
    faults = [{"node": str(f.place), "flaw": f.flaw, "reason": f.reason} for f in verdict.faults]
    print_json({"admissible": verdict.admissible, "errors": verdict.errors, "faults": faults})


def _read(file: BinaryIO) -> Any:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"A tree's file may hold at most {MAX_BYTES:,} bytes.")
    try:
        tree = json.loads(content, object_pairs_hook=_branches)
    except RecursionError as error:
        raise InputError("The tree is nested more deeply than JSON can be read.") from error
    except ValueError as error:
        raise InputError(f"The tree cannot be read as JSON. {error}") from error
    return trees.from_json(content) if isinstance(tree, dict) and "format" in tree else tree


def _branches(pairs: list[tuple[str, Any]]) -> dict[str | None, Any]:
    branches = {value or None: child for value, child in pairs}
    if len(branches) < len(pairs):
        raise InputError("A test has two branches for one value.")
    return branches
