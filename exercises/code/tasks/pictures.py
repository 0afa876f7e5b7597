"""A counterexample's numbered examples and its queries, as a plot."""

from collections.abc import Sequence

from exercises.charts import Axis, Chart, Point
from exercises.messages import Text

DESCRIPTION = Text("code.picture", "The examples, numbered in order. A star marks a query.")

Features = Sequence[float]


def picture_of(
    examples: Sequence[tuple[Features, str]], queries: Sequence[Features]
) -> Chart | None:
    if len(queries[0]) > 2:
        return None
    labels = sorted({label for _, label in examples})
    points = [
        _point(features, labels.index(label), str(number))
        for number, (features, label) in enumerate(examples, start=1)
    ] + [_point(query, None, "") for query in queries]
    # One scale for both axes, so that what looks nearest is nearest.
    span = [coordinate for point in points for coordinate in (point.x, point.y)]
    up = "features[1]" if len(queries[0]) == 2 else ""
    axes = Axis.covering("features[0]", span), Axis.covering(up, span)
    return Chart(DESCRIPTION(), *axes, points, labels)


def _point(features: Features, group: int | None, name: str) -> Point:
    return Point(features[0], features[1] if features[1:] else 0, group, name)
