"""Works a call out as on paper: the bells, the scores, the posteriors."""

from collections.abc import Iterator, Sequence
from math import sqrt

from algorithms.bayes import Bell, Density, Gaussian, NaiveBayes
from exercises.charts import Axis, Chart, Line, Point
from exercises.code.feedback import as_code
from exercises.code.task import Observation
from exercises.code.tasks.bayes import Examples, conclude
from exercises.code.tasks.gaussian_bayes.judge import learn
from exercises.messages import Message, Text, Value, joined, rounded

DIVIDING = Text(
    "task-gaussian-bayes.work.dividing",
    "This working divides the variance by n. Dividing by n − 1 is right too.",
)
BELL = Text(
    "task-gaussian-bayes.work.bell",
    "In class {label}, feature {feature} has mean {mean} and variance {variance}.",
)
PICTURE = Text("task-gaussian-bayes.picture", "Each class's bell curve, and the query")
DENSITY = Text("task-gaussian-bayes.picture.density", "Density")


def work_out(seen: Observation) -> Iterator[Message]:
    examples, query = seen.case.arguments
    model = learn(examples)
    yield DIVIDING()
    products: dict[str, list[Value]] = {}
    for place, label in enumerate(model.classes):
        products[label] = [joined(model.class_counts[place], "/", len(examples))]
        for feature, bells in enumerate(_bells(model)):
            bell = bells[place]
            mean, variance = rounded(bell.mean, 3), 0 if bell.widened else rounded(bell.variance, 3)
            yield BELL(label=as_code(label), feature=feature, mean=mean, variance=variance)
            products[label].append(_height(bell.density(query[feature])))
    yield from conclude(products, seen)


def picture(examples: Examples, query: Sequence[float]) -> Chart | None:
    model = learn(examples)
    bells, *others = _bells(model)
    if others or any(bell.widened for bell in bells):
        return None
    curves = []
    for bell in bells:
        xs = [bell.mean + sqrt(bell.variance) * step / 8 for step in range(-24, 25)]
        curves.append([(x, float(bell.density(x))) for x in xs])
    xs, heights = map(list, zip(*(point for curve in curves for point in curve), strict=True))
    return Chart(
        PICTURE(),
        Axis.covering("x", [*xs, *query]),
        Axis.covering(DENSITY(), [0, *heights]),
        [*(Line(curve, group) for group, curve in enumerate(curves)), Point(query[0], 0, None)],
        model.classes,
    )


def _bells(model: NaiveBayes) -> list[tuple[Bell, ...]]:
    return [feature.bells for feature in model.features if isinstance(feature, Gaussian)]


def _height(density: Density) -> Value:
    if float(density) < 0.001:
        return joined("exp(", rounded(density.log, 2), ")")
    return rounded(float(density), 4)
