"""How a student's classifier did on a challenge's held-back rows, beside the course's methods."""

from dataclasses import dataclass
from fractions import Fraction

from exercises.byhand.sheet import Grid
from exercises.messages import Message, Text, rounded

ON_TRIAL_ROWS = Text("challenge.on-trial-rows", "Results on the trial rows")
ON_FINAL_ROWS = Text("challenge.on-final-rows", "Results on the final rows")
METHOD = Text("challenge.method", "Method")
RIGHT = Text("challenge.right", "Rows right")
ACCURACY = Text("challenge.accuracy", "Accuracy")
YOURS = Text("challenge.yours", "Your classifier")
OUT_OF = Text("challenge.out-of", "{correct} of {total}")
PER_CENT = Text("challenge.per-cent", "{share} %")
MATRIX = Text("challenge.matrix", "Your confusion matrix")
ACTUAL = Text("challenge.actual", "Actual class")
PREDICTED = Text("challenge.predicted", "Predicted: {label}")


@dataclass(frozen=True)
class Standing:
    method: Message
    correct: int


@dataclass(frozen=True)
class Comparison:
    trial: bool
    references: tuple[Standing, ...]  # ZeroR comes first.
    classes: tuple[str, ...]
    confusion: tuple[tuple[int, ...], ...]  # A row per actual class, a column per predicted one.

    @property
    def correct(self) -> int:
        return sum(row[place] for place, row in enumerate(self.confusion))

    @property
    def total(self) -> int:
        return sum(map(sum, self.confusion))

    def blocks(self) -> tuple[Grid, Grid]:
        return self._league(), self._matrix()

    def _league(self) -> Grid:
        rows = [
            (
                each.method,
                OUT_OF(correct=each.correct, total=self.total),
                PER_CENT(share=rounded(Fraction(100 * each.correct, self.total), 1)),
            )
            for each in (Standing(YOURS(), self.correct), *self.references)
        ]
        caption = ON_TRIAL_ROWS() if self.trial else ON_FINAL_ROWS()
        return Grid((METHOD(), RIGHT(), ACCURACY()), rows, caption, highlighted=frozenset({0}))

    def _matrix(self) -> Grid:
        header = (ACTUAL(), *(PREDICTED(label=label) for label in self.classes))
        rows: list[tuple[str | int, ...]] = [
            (label, *row) for label, row in zip(self.classes, self.confusion, strict=True)
        ]
        return Grid(header, rows, MATRIX())
