"""What the benchmarks of grading, commands and exercises share: a clock and a Markdown table."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")


def timed(
    job: Callable[..., T], *arguments: object, clock: Callable[[], float] = perf_counter
) -> tuple[float, T]:
    """The milliseconds that the job took, and what it returned."""
    started = clock()
    result = job(*arguments)
    return 1000 * (clock() - started), result


def ms(milliseconds: float) -> str:
    return f"{milliseconds:,.{1 if milliseconds < 100 else 0}f} ms"


def spread(times: Sequence[float]) -> str:
    """The median and the slowest."""
    return f"{ms(median(times))} / {ms(max(times))}" if times else ""


def verdict(is_met: bool) -> str:
    return "met" if is_met else "missed"


def print_table(caption: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row is printed as soon as it has been measured."""
    print(f"\n{caption}\n\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
