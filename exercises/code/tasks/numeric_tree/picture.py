"""Plots a call with one or two features."""

from exercises.charts import Axis, Chart, Point
from exercises.code.tasks.greedy_trees import Examples, Features, Queries
from exercises.messages import Text

DESCRIPTION = Text("task-numeric-tree.picture", "The examples by label, and the queries.")


def picture(examples: Examples, queries: Queries, max_depth: int) -> Chart | None:
    width = len(queries[0])
    if width > 2:
        return None
    labels = sorted({label for _, label in examples})
    points = [
        _point(features, labels.index(label), str(number))
        for number, (features, label) in enumerate(examples, start=1)
    ] + [_point(query, None, "?") for query in queries]
    across = Axis.covering("features[0]", [point.x for point in points])
    up = Axis.covering("features[1]" if width == 2 else "", [point.y for point in points])
    return Chart(DESCRIPTION(), across, up, points, labels)


def _point(features: Features, group: int | None, name: str) -> Point:
    x, y, *_ = *features, 0
    return Point(x, y, group, name)
