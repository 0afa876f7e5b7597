"""What the tree exercises share: the plant-growth table, and small tables like it."""

from random import Random

from exercises.byhand.paper_table import PaperTable
from exercises.tables import built_in
from exercises.vocabulary import Vocabulary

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


def wachstum() -> PaperTable:
    return PaperTable.of(built_in("wachstum"))


def mixed_table(rng: Random, row_count: int) -> PaperTable:
    """Two nominal attributes and a numeric one. The class follows one of them, with exceptions."""
    header, nominal, classes = rng.choice(SETTINGS)
    numbers = sorted(rng.sample(range(2, 20), 5))
    columns: list[tuple[str | int, ...]] = [*nominal, tuple(numbers)]
    telling = rng.randrange(len(columns))
    first_class = columns[telling][: rng.randrange(1, len(columns[telling]))]
    rows = []
    for _ in range(row_count):
        features = [rng.choice(values) for values in columns]
        exception = rng.random() < 0.25
        rows.append([*features, classes[(features[telling] in first_class) == exception]])
    return PaperTable.from_rows(header, rows)
