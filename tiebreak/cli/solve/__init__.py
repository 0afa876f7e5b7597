"""`tiebreak solve`: worked solutions, with one module for each method."""

import click

from tiebreak.cli.solve.knn import knn
from tiebreak.cli.solve.root_split import root_split


@click.group(commands=[knn, root_split])
def solve() -> None:
    """Work a problem step by step, and give every right answer."""
