"""The best or the worst of some options, with all that tie."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Extreme: TypeAlias = Callable[[Sequence[Any]], Any]


def reaching(
    extreme: Extreme, options: Iterable[T], scores: Sequence[Any], within: float = 0
) -> list[T]:
    """The options whose score is the `max` or the `min`. Scores in floats need some `within`."""
    target, scored = extreme(scores), zip(options, scores, strict=True)
    return [option for option, score in scored if abs(score - target) <= within]
