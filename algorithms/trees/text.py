"""Trees in words."""

from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext

from algorithms.exact import Exact
from algorithms.splits import Split
from algorithms.table import Column
from algorithms.trees.nodes import Node, Visit, walk

# Deeper lines give their depth as a number, or a long chain would fill a square with bars.
_MAX_INDENT = 40


def outline(root: Node, attributes: Sequence[Column], classes: Sequence[str]) -> Iterator[str]:
    """A line for each branch, indented by its depth."""
    for visit in walk(root):
        answer = conclusion(visit, classes) if visit.node.is_leaf else ""
        if parent := visit.parent:
            test = condition(attributes[parent.attribute].name, visit.value, parent.threshold)
            yield _indent(visit.depth - 1) + test + (answer and f": {answer}")
        elif answer:
            yield f"Always {answer}"


def condition(name: str, value: str | None, threshold: Exact | None) -> str:
    """What holds for the rows that take one branch."""
    if value is None:
        return f"{printable(name)} is missing"
    if threshold is None:
        return f"{printable(name)} = {printable(value)}"
    return f"{printable(name)} {value} {in_full(threshold)}"


def describe_split(attributes: Sequence[Column], split: Split) -> str:
    """The attribute, and for a cut the two values that it parts."""
    name, gap = printable(attributes[split.attribute].name), split.threshold
    return f"{name} between {in_full(gap.low)} and {in_full(gap.high)}" if gap else name


def conclusion(visit: Visit, classes: Sequence[str]) -> str:
    """The class, with the training rows that came here and, if any, those that it gets wrong."""
    rows, errors = (
        f"{weight:.2f}".rstrip("0").rstrip(".") for weight in (visit.node.weight, visit.node.errors)
    )
    counts = rows if errors == "0" else f"{rows}/{errors}"
    return f"{printable(classes[visit.voter.majority])} ({counts})"


def in_full(number: Exact) -> str:
    """A decimal if one is exact, or else a fraction."""
    top, bottom = number.as_integer_ratio()
    with localcontext(prec=top.bit_length() + bottom.bit_length()):
        decimal = Decimal(top) / bottom
    return f"{decimal:f}" if decimal.as_integer_ratio() == (top, bottom) else str(number)


def printable(text: str) -> str:
    """Line breaks and terminal escapes in a name must not act as such."""
    return text if text.isprintable() else repr(text)


def _indent(depth: int) -> str:
    return "|   " * depth if depth <= _MAX_INDENT else "|   " * _MAX_INDENT + f"[{depth}] "
