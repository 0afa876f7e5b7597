"""Measured figures beside their targets, as a Markdown table."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from benchmarks.stopwatch import print_table, verdict


@dataclass(frozen=True)
class Row:
    """With neither `most` nor `least`, the figure has no target."""

    path: str
    figure: float
    unit: str = ""
    most: float | None = None
    least: float | None = None

    def cells(self) -> list[str]:
        places = 1 if self.figure < 100 and isinstance(self.figure, float) else 0
        measured = [self.path, f"{self.figure:,.{places}f} {self.unit}".strip()]
        if self.most is not None:
            target, is_met = f"at most {self.most}", self.figure <= self.most
        elif self.least is not None:
            target, is_met = f"at least {self.least}", self.figure >= self.least
        else:
            return [*measured, "", ""]
        return [*measured, f"{target} {self.unit}".strip(), verdict(is_met)]


def print_targets(title: str, rows: Iterable[Row]) -> None:
    print_table(title, ["Path", "Measured", "Target", "Verdict"], map(Row.cells, rows))


def p95(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[ceil(0.95 * len(ordered)) - 1]
