"""Six squared distances: measure, pick the k neighbours, count their votes, give the verdict."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import sqrt
from random import Random

from algorithms import knn
from exercises.byhand.exercise import Exercise
from exercises.byhand.fields import About, Choice, Number, Pick
from exercises.byhand.paper_table import ROW
from exercises.byhand.sheet import Alternative, Block, Box, Grid, Mistake, Sheet, Step, always
from exercises.byhand.topics.knn.neighbours import WORDS, Query, coordinates, drinks, scatter
from exercises.messages import Message, Text, Value, any_of, joined

TITLE = Text("distances.title", "Six squared distances")
QUESTION = Text(
    "distances.question",
    "Classify the query {query} by its k = {k} nearest neighbours.",
)
MEASURE = Text("distances.measure", "Measure")
MEASURE_HOW = Text(
    "distances.measure-how", "Give each row's squared distance to the query. Take no square root."
)
SQUARED = Text("distances.squared", "Squared distance")
SQUARED_TO = Text("distances.squared-to", "Squared distance of row {row}")
POINT = Text("distances.point", "Point")
PICK = Text("distances.pick", "Pick the neighbours")
NEAREST = Text("distances.nearest", "Which are the k = {k} nearest rows?")
COUNT = Text("distances.count", "Count their votes")
VOTES_FOR = Text("distances.votes-for", "Votes for {label}")
DECIDE = Text("distances.decide", "Give the verdict")
VERDICT = Text("distances.verdict", "Which class does the query get?")
VOTERS = Text("distances.voters", "Neighbours")
OUTCOME = Text("distances.outcome", "Verdict")

TIED_ROWS = Text(
    "distances.tied-rows",
    "Rows {rows} tie at {distance}, and there is not room for all of them among the {k} nearest. "
    "Any choice among them is right, and so is letting them all vote.",
)
TIED_VOTE = Text("distances.tied-vote", "The vote is tied, so {labels} would be equally right.")
NO_TIE = Text("distances.no-tie", "The smallest squared distances belong to rows {rows}.")
SOLUTION_SUMS = Text(
    "distances.solution-sums", "Subtract the query from each row, square each difference, and add."
)
SOLUTION_VERDICT = Text("distances.solution-verdict", "So the verdict is {labels}.")

HINTS = (
    Text(
        "distances.hint-1",
        "Take one row at a time. Subtract the query's first number from the row's first, and "
        "square the result. Do the same with the second numbers. Then add the two squares.",
    ),
    Text("distances.hint-2", "A square is never negative: (−3)² is 9, just like 3²."),
    Text(
        "distances.hint-3",
        "Order the rows from the smallest result up, and take the first k. Each has one vote.",
    ),
)

MANHATTAN = Mistake(
    "distances.manhattan",
    "Did not square the differences",
    "This is the sum of the plain differences, the Manhattan distance. "
    "Square each difference before you add.",
)
SUMMED_FIRST = Mistake(
    "distances.summed-first",
    "Added first, then squared",
    "You added the differences and squared the sum. Square each one first, and then add.",
)
NEGATIVE_SQUARE = Mistake(
    "distances.negative-square",
    "Kept the minus sign in a square",
    "A negative difference kept its minus sign. But (−1)² is 1: a square is never negative.",
)
ROOT_TAKEN = Alternative(
    "distances.root-taken",
    "That is the distance itself, with the root taken. It ranks the rows the same way, "
    "so it counts, but you can save yourself the work.",
)
FARTHEST = Mistake(
    "distances.farthest",
    "Picked the farthest rows",
    "These rows have the largest distances. The neighbours are those with the smallest.",
)
EVERYONE_VOTES = Mistake(
    "distances.everyone-votes",
    "Let every row vote",
    "That is the count over the whole table. Only the k neighbours vote.",
)
MINORITY = Mistake(
    "distances.minority",
    "Overruled the vote",
    "This class lost the vote. The most votes win, even against the very nearest row.",
)


def generate(rng: Random) -> Query:
    """Half of the variants have a tie on purpose: at place k, or in the vote."""
    tie = rng.choice(["none", "none", "place", "vote"])
    while True:
        query = scatter(rng, k=4 if tie == "vote" else rng.choice([3, 3, 5]))
        at_place_k, in_verdict = query.result.neighbourhood.has_tie, len(query.result.labels) > 1
        if (at_place_k, in_verdict) == (tie == "place", tie != "none"):
            return query


def make_sheet(query: Query) -> Sheet:
    paper, table = query.paper, query.paper.table
    distances = [_distance_box(query, row) for row in range(len(table))]
    neighbours = _neighbours_box(query, distances)
    votes = [_votes_box(query, label, neighbours) for label in table.classes]
    to_measure: list[list[Value | Box]] = [
        [name, coordinates(row[:-1]), box]
        for name, row, box in zip(paper.row_names, paper.rows, distances, strict=True)
    ]
    return Sheet(
        question=[
            QUESTION(query=coordinates(query.point), k=query.k),
            paper.grid(),
            *query.plot(),
        ],
        steps=[
            Step(
                "distances",
                MEASURE(),
                [MEASURE_HOW(), Grid([ROW(), POINT(), SQUARED()], to_measure)],
                points=6,
            ),
            Step("neighbours", PICK(), [neighbours], points=2),
            Step("votes", COUNT(), votes),
            Step("verdict", DECIDE(), [_verdict_box(table.classes, votes)]),
        ],
        hints=[hint() for hint in HINTS],
        solution=_solution(query),
    )


def _differences(query: Query, row: int) -> list[Fraction]:
    return [Fraction(a) - b for a, b in zip(query.paper.rows[row], query.point, strict=False)]


def _distance_box(query: Query, row: int) -> Box:
    name, squared = query.paper.row_names[row], query.result.distances[row]
    differences = _differences(query, row)
    manhattan = sum(map(abs, differences))
    signed_squares = sum(difference * abs(difference) for difference in differences)
    return Box(
        f"distance-{row}",
        SQUARED_TO(row=name),
        Number(),
        always(squared),
        habits={
            MANHATTAN: always(manhattan),
            SUMMED_FIRST: always(sum(differences) ** 2, manhattan**2),
            NEGATIVE_SQUARE: always(signed_squares, -signed_squares),
            ROOT_TAKEN: always(About(sqrt(squared), 2), round(Fraction(sqrt(squared)), 1)),
        },
    )


def _right_sets(nearest: knn.Neighbourhood) -> list[tuple[int, ...]]:
    return list(dict.fromkeys([*nearest.neighbour_sets(), nearest.with_all_tied]))


def _tie_remark(query: Query, distances: Sequence[Fraction | int]) -> Message | None:
    nearest = knn.neighbourhood(distances, query.k)
    if not nearest.has_tie:
        return None
    return TIED_ROWS(rows=query.named(nearest.tied), distance=distances[nearest.tied[0]], k=query.k)


def _neighbours_box(query: Query, distances: Sequence[Box]) -> Box:
    names = query.paper.row_names

    def nearest(*squared: Fraction) -> Iterator[frozenset[str]]:
        for rows in _right_sets(knn.neighbourhood(squared, query.k)):
            yield frozenset(names[row] for row in rows)

    return Box(
        "neighbours",
        NEAREST(k=query.k),
        Pick({name: name for name in names}),
        nearest,
        after=distances,
        habits={FARTHEST: lambda *squared: nearest(*(-distance for distance in squared))},
        remark=lambda picked, *squared: _tie_remark(query, squared),
    )


def _votes_box(query: Query, label: str, neighbours: Box) -> Box:
    names, labels = query.paper.row_names, query.paper.table.labels
    supporters = {name for name, own in zip(names, labels, strict=True) if own == label}
    someone_left_out = len(query.result.neighbourhood.with_all_tied) < len(names)

    def votes(picked: frozenset[str]) -> list[int]:
        ticked_everything = someone_left_out and len(picked) == len(names)
        return [] if ticked_everything else [len(picked & supporters)]

    return Box(
        f"votes-{query.paper.table.classes.index(label)}",
        VOTES_FOR(label=label),
        Number(),
        votes,
        after=[neighbours],
        habits={EVERYONE_VOTES: always(len(supporters))} if someone_left_out else {},
    )


def _verdict_box(classes: Sequence[str], votes: Sequence[Box]) -> Box:
    def winners(*counts: Fraction) -> list[str]:
        return [label for label, count in zip(classes, counts, strict=True) if count == max(counts)]

    def remark(verdict: str, *counts: Fraction) -> Message | None:
        others = [label for label in winners(*counts) if label != verdict]
        return TIED_VOTE(labels=any_of(others)) if others else None

    return Box(
        "verdict",
        VERDICT(),
        Choice({label: label for label in classes}),
        winners,
        after=votes,
        habits={MINORITY: lambda *counts: [c for c in classes if c not in winners(*counts)]},
        remark=remark,
    )


def _solution(query: Query) -> list[Block]:
    result, classes = query.result, query.paper.table.classes
    voters = result.neighbourhood.with_all_tied
    sums = [[name, _worked_sum(query, row)] for row, name in enumerate(query.paper.row_names)]
    return [
        SOLUTION_SUMS(),
        Grid([ROW(), SQUARED()], sums, highlighted=frozenset(voters)),
        _tie_remark(query, result.distances) or NO_TIE(rows=query.named(voters)),
        Grid(
            [VOTERS(), *(VOTES_FOR(label=label) for label in classes), OUTCOME()],
            [_worked_vote(query, rows) for rows in _right_sets(result.neighbourhood)],
        ),
        SOLUTION_VERDICT(labels=any_of(result.labels)),
        *query.plot(ringed=voters),
    ]


def _worked_sum(query: Query, row: int) -> Value:
    pairs = zip(query.paper.rows[row], query.point, strict=False)
    terms = [joined("(", a, " − ", b if b >= 0 else joined("(", b, ")"), ")²") for a, b in pairs]
    squares = [difference**2 for difference in _differences(query, row)]
    return joined(
        joined(*terms, separator=" + "),
        joined(*squares, separator=" + "),
        query.result.distances[row],
        separator=" = ",
    )


def _worked_vote(query: Query, rows: Iterable[int]) -> list[Value]:
    table = query.paper.table
    ballots = [table.labels[row] for row in rows]
    votes = Counter(ballots)
    return [query.named(rows), *(votes[c] for c in table.classes), any_of(knn.winners(ballots))]


EXERCISE = Exercise("six-distances", TITLE(), Query, generate, make_sheet, drinks, WORDS)
