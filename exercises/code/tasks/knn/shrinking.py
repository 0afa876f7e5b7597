"""Smaller versions of a call, for cutting a counterexample down to paper size."""

from collections.abc import Callable, Iterator
from string import ascii_lowercase

from algorithms.knn import squared_distances
from exercises.code.tasks.knn.judge import Call, Examples, Point, is_fair, is_tied


def size(examples: Examples, query: Point, k: int) -> tuple[int, ...]:
    """Ties count first: they would distract from any mistake that can be shown without them."""
    return (_ties(examples, query, k), *_bulk(examples, query, k))


def simpler(examples: Examples, query: Point, k: int) -> Iterator[Call]:
    """The boldest cuts come first."""
    bulk, ties = _bulk(examples, query, k), _ties(examples, query, k)
    for cut in (_on_a_line, _fewer_rows, _fewer_features, _plainer_numbers, _plainer_labels):
        for call in cut(examples, query, k):
            if _bulk(*call) < bulk and is_fair(*call) and _ties(*call) <= ties:
                yield call


def _ties(examples: Examples, query: Point, k: int) -> int:
    distances = squared_distances([features for features, _ in examples], query)
    return 2 * is_tied(examples, query, k) + (len(set(distances)) < len(distances))


def _bulk(examples: Examples, query: Point, k: int) -> tuple[int, ...]:
    values = [*query, *(value for features, _ in examples for value in features)]
    characters = sum(len(repr(value)) for value in values)
    magnitude = round(1000 * sum(map(abs, values)))
    letters = sum(len(label) for _, label in examples)
    return len(examples), len(query), k, characters, magnitude, letters


def _on_a_line(examples: Examples, query: Point, k: int) -> Iterator[Call]:
    """The same ranking at distances 1, 2, 3 and so on, which is all that a faulty vote needs."""
    distances = squared_distances([features for features, _ in examples], query)
    rank = {distance: place for place, distance in enumerate(sorted(set(distances)), start=1)}
    rows = zip(distances, examples, strict=True)
    yield [([rank[distance]], label) for distance, (_, label) in rows], [0], k


def _fewer_rows(examples: Examples, query: Point, k: int) -> Iterator[Call]:
    rows = len(examples)
    # In a long table only long stretches go, or each step would try hundreds of cuts.
    for length in sorted({rows // 2, rows // 4, rows // 8, rows // 16 or 1} - {0}, reverse=True):
        for start in range(0, rows, length):
            kept = examples[:start] + examples[start + length :]
            for new_k in dict.fromkeys((min(k, len(kept)), k - length)):
                if 1 <= new_k <= len(kept):
                    yield kept, query, new_k
    for new_k in dict.fromkeys((1, k - 2, k - 1)):
        if new_k >= 1:
            yield examples, query, new_k


def _fewer_features(examples: Examples, query: Point, k: int) -> Iterator[Call]:
    for i in range(len(query)) if len(query) > 1 else ():
        narrower = [(point[:i] + point[i + 1 :], label) for point, label in examples]
        yield narrower, query[:i] + query[i + 1 :], k


def _plainer_numbers(examples: Examples, query: Point, k: int) -> Iterator[Call]:
    def changed(change: Callable[[float, float], float]) -> Call:
        """`change` takes a value and the query's value for that feature."""

        def move(point: Point) -> Point:
            return [_tidy(change(*pair)) for pair in zip(point, query, strict=True)]

        return [(move(point), label) for point, label in examples], move(query), k

    yield changed(lambda value, origin: value - origin)
    yield changed(lambda value, _: round(value / 1000))
    yield changed(lambda value, _: round(value / 10))
    yield changed(lambda value, _: round(value / 2))
    yield changed(lambda value, _: round(value))
    yield changed(lambda value, _: value * 10)
    yield changed(lambda value, _: abs(value))
    yield changed(lambda value, _: round(value, 1))
    yield changed(lambda value, _: float(f"{value:.1g}"))


def _plainer_labels(examples: Examples, query: Point, k: int) -> Iterator[Call]:
    letter = dict(zip(sorted({label for _, label in examples}), ascii_lowercase, strict=False))
    yield [(features, letter[label]) for features, label in examples], query, k


def _tidy(value: float) -> float:
    """Without the dust of a subtraction, and without ".0"."""
    value = round(value, 3)
    return int(value) if value == int(value) else value
