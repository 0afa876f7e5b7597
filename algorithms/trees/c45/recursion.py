"""Recursion without Python's limit on its depth, for a tree can be as deep as its table is long.

Write `result = yield f(x)` where plain recursion has `result = f(x)`, and start it with `run`.

>>> def total(n):
...     return n and n + (yield total(n - 1))
>>> run(total(5000))
12502500
"""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar, cast

T = TypeVar("T")
Recursive: TypeAlias = Generator[Any, T, T]


def run(call: Recursive[T]) -> T:
    calls = [call]
    result: Any = None
    while calls:
        try:
            calls.append(calls[-1].send(result))
            result = None
        except StopIteration as returned:
            calls.pop()
            result = returned.value
    return cast(T, result)
