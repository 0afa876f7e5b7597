"""The options that say how a greedy tree grows."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from algorithms.criteria import Criterion
from algorithms.trees.stopping import Stopping


def criterion_option(default: Criterion) -> Callable[..., Any]:
    return click.option(
        "--criterion",
        type=click.Choice([criterion.value for criterion in Criterion], case_sensitive=False),
        default=default.value,
        show_default=True,
        help="What makes a split best.",
    )


def takes_growth_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options, and call it with `criterion` and `stopping`."""

    @criterion_option(default=Criterion.GAIN)
    @click.option("--max-depth", type=click.IntRange(0), help="The most tests on any path.")
    @click.option(
        "--min-rows", type=click.IntRange(0), default=2, help="A smaller node stays a leaf."
    )
    @click.option(
        "--min-improvement",
        type=click.FloatRange(0),
        default=0,
        help="A split must gain, or save, at least this much.",
    )
    @wraps(command)
    def run(
        *arguments: Any,
        criterion: str,
        max_depth: int | None,
        min_rows: int,
        min_improvement: float,
        **others: Any,
    ) -> None:
        stopping = Stopping(max_depth, min_rows, min_improvement)
        command(*arguments, criterion=Criterion(criterion), stopping=stopping, **others)

    decorated: Callable[..., None] = run
    return decorated
