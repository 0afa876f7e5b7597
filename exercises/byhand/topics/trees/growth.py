"""What the tree exercises share: the plants, the trips, and small tables like them."""

from collections.abc import Sequence
from random import Random

from exercises.byhand.exercise import Unfit
from exercises.byhand.paper_table import PaperTable
from exercises.messages import Text
from exercises.tables import built_in
from exercises.vocabulary import Vocabulary

ONE_CLASS = Text("growth.one-class", "The table needs rows of at least two classes.")

WORDS = Vocabulary("growth")
# Each setting has a header, the values of its two nominal attributes, and its two classes.
SETTINGS = (
    (
        WORDS("soil", "light", "warmth", "growth"),
        (WORDS("dry", "moist"), WORDS("shade", "mixed", "sun")),
        WORDS("good", "poor"),
    ),
    (
        WORDS("wind", "sky", "distance", "travel"),
        (WORDS("calm", "gusty"), WORDS("clear", "cloudy", "rainy")),
        WORDS("bike", "bus"),
    ),
)
# By setting, a nominal attribute that can take the place of its numeric one: name, then values.
SPARES = (WORDS("pot", "small", "large"), WORDS("bag", "empty", "full"))

TRIP_HEADER = ("distance", "wind", "travel")
TRAINING_TRIPS = (
    (2, "gusty", "bike"),
    (3, "gusty", "bike"),
    (4, "calm", "bike"),
    (6, "gusty", "bus"),
    (8, "calm", "bike"),
    (9, "gusty", "bus"),
    (10, "calm", "bike"),
    (11, "calm", "bike"),
    (13, "calm", "bus"),
    (14, "calm", "bus"),
    (15, "calm", "bike"),
    (16, "gusty", "bus"),
)
VALIDATION_TRIPS = (
    (1, "calm", "bike"),
    (5, "gusty", "bike"),
    (7, "gusty", "bus"),
    (7, "calm", "bike"),
    (9, "calm", "bike"),
    (11, "gusty", "bus"),
    (13, "calm", "bike"),
    (16, "calm", "bus"),
)


def training_trips() -> PaperTable:
    return PaperTable.from_rows(TRIP_HEADER, TRAINING_TRIPS)


def validation_trips() -> PaperTable:
    return PaperTable.from_rows(TRIP_HEADER, VALIDATION_TRIPS)


def require_two_classes(paper: PaperTable) -> None:
    if len(paper.table.classes) < 2:
        raise Unfit(ONE_CLASS())


def wachstum() -> PaperTable:
    return PaperTable.of(built_in("wachstum"))


def mixed_table(rng: Random, row_count: int) -> PaperTable:
    """Two nominal attributes and a numeric one. The class follows one of them, with exceptions."""
    header, nominal, classes = rng.choice(SETTINGS)
    numbers = sorted(rng.sample(range(2, 20), 5))
    return _drawn(rng, header, [*nominal, numbers], classes, row_count)


def nominal_table(rng: Random, row_count: int) -> PaperTable:
    """Like `mixed_table`, with three nominal attributes."""
    (header, nominal, classes), (name, *values) = rng.choice([*zip(SETTINGS, SPARES, strict=True)])
    return _drawn(rng, (*header[:2], name, header[-1]), [*nominal, values], classes, row_count)


def _drawn(
    rng: Random,
    header: Sequence[str],
    columns: Sequence[Sequence[str | int]],
    classes: Sequence[str],
    row_count: int,
) -> PaperTable:
    telling = rng.randrange(len(columns))
    first_class = columns[telling][: rng.randrange(1, len(columns[telling]))]
    rows = []
    for _ in range(row_count):
        features = [rng.choice(values) for values in columns]
        exception = rng.random() < 0.25
        rows.append([*features, classes[(features[telling] in first_class) == exception]])
    return PaperTable.from_rows(header, rows)
