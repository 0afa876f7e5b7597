"""`tiebreak solve bagging`: a stump for each bootstrap sample, and their vote."""

import re
from collections.abc import Iterator, Sequence

import click

from algorithms.ensembles.paper import BaggedVote, bagged_vote
from algorithms.errors import InputError
from algorithms.table import Table
from exercises.tables import read_query
from tiebreak.cli.solve.adaboost import best_stumps, stump_as_json
from tiebreak.cli.solve.writing import format_option, listing, print_json, print_text
from tiebreak.cli.table_options import QueryCommand, query_option, takes_table


@click.command(cls=QueryCommand)
@takes_table
@click.option(
    "--sample",
    "samples",
    metavar="ROWS",
    multiple=True,
    required=True,
    help="One bootstrap sample, as row numbers from 1, such as 1,1,4,5. Repeat for each sample.",
)
@query_option("The example to classify")
@format_option
def bagging(table: Table, samples: tuple[str, ...], texts: tuple[str, ...], output: str) -> None:
    """Fit a stump to each bootstrap sample, and let them vote.

    TABLE is a CSV, xlsx or ARFF file, or the name of a built-in table.

    \b
    Example: tiebreak solve bagging drinks --query 5 4 --sample 1,1,2,4,5,5 --sample 2,3,3,4,6,6
    """
    vote = bagged_vote(table, [_rows(text, table) for text in samples], read_query(texts, table))
    if output == "json":
        print_json(_as_json(table, vote))
    else:
        print_text(_worked_solution(table, vote))


def _rows(text: str, table: Table) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word) or not 1 <= int(word) <= len(table):
            raise InputError(
                f"A sample lists row numbers from 1 to {len(table)}, but one has {word!r}."
            )
    return [int(word) - 1 for word in words]


def _as_json(table: Table, vote: BaggedVote) -> dict[str, object]:
    return {
        "samples": [
            {
                "rows": bag.rows,
                "out_of_bag": bag.out_of_bag,
                "best": [stump_as_json(table, stump) for stump in bag.best],
                "votes": bag.votes,
            }
            for bag in vote.bags
        ],
        "labels": sorted(vote.labels),
    }


def _worked_solution(table: Table, vote: BaggedVote) -> Iterator[str]:
    for number, bag in enumerate(vote.bags, start=1):
        yield f"Sample {number}"
        yield f"   Rows drawn: {_numbers(bag.rows)}. Out of bag: {_numbers(bag.out_of_bag)}."
        yield from best_stumps(table, bag.best)
        choice = ", depending on the test that you choose" if len(bag.votes) > 1 else ""
        yield f"   Vote: {listing(bag.votes, 'or')}{choice}\n"
    yield f"Verdict: {listing(vote.labels, 'or')}"
    if len(vote.labels) > 1:
        yield "Each of these is right. Which one you get depends on how you settle the ties."


def _numbers(rows: Sequence[int]) -> str:
    return listing([str(row + 1) for row in rows]) if rows else "none"
