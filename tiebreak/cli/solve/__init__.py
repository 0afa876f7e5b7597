"""`tiebreak solve`: worked solutions, with one module for each method."""

import click

from tiebreak.cli.lazy import LazyCommands


@click.group(cls=LazyCommands, package=__name__)
def solve() -> None:
    """Work a problem step by step, and give every right answer."""
