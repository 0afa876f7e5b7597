"""Concept questions: choice, matching, ordering and numbers, marked like any other sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from exercises.byhand.fields import Choice, Number, Pick, Select
from exercises.byhand.sheet import Block, Box, Grid, Habit, Sheet, Step, always
from exercises.messages import Plural, Text, Value, joined, verbatim, within
from exercises.notation import exact_places
from exercises.questions.forms import Question, QuizForm, Translated
from exercises.storage import from_json, to_json

CHOOSE_ONE = Text("quiz.choose-one", "Choose one.")
CHOOSE_ALL = Text("quiz.choose-all", "Choose all that are right.")
PLACE = Text("quiz.place", "Place {number}")
ANSWER = Text("quiz.answer", "Your answer")
ANSWER_ROUNDED = Plural(
    "quiz.answer-rounded", "Your answer, to {count} decimal", "Your answer, to {count} decimals"
)
RIGHT_ANSWER = Text("quiz.right-answer", "Right answer")

# Where the question itself holds a sum, working that out may be all that it asks.
_SETS_A_SUM = re.compile(r"[\d)] ?[-−+*×·/÷^] ?[\d(]|[\d)][²³]|sqrt|√|\\")


@dataclass(frozen=True)
class Asked:
    """A question with its options in one student's order. An option's key is its place there."""

    question: Question
    shown: tuple[str, ...]
    picks_several: bool | None = None  # Set once a newer key has replaced the one that was asked.

    @property
    def options(self) -> Mapping[str, Value]:
        return {
            str(place): within(self.question.ask, option) for place, option in enumerate(self.shown)
        }

    def key(self, option: str) -> str:
        return str(self.shown.index(option))


class Quiz(Translated[QuizForm]):
    def draw(self, rng: Random, language: str) -> Any:
        return to_json([shuffled(question, rng) for question in self.form_in(language).question])

    def sheet(self, variant: Any) -> Sheet:
        return sheet_of(from_json(variant, list[Asked]))


def shuffled(question: Question, rng: Random) -> Asked:
    return Asked(question, tuple(rng.sample(question.options, len(question.options))))


def sheet_of(asked: list[Asked], start: int = 1) -> Sheet:
    steps = [
        Step(f"q{number}", verbatim(one.question.ask), _boxes(f"q{number}", one))
        for number, one in enumerate(asked, start)
    ]
    solution = [block for one in asked for block in _worked(one.question)]
    return Sheet(question=[], steps=steps, hints=[], solution=solution)


def _boxes(name: str, asked: Asked) -> list[Box]:
    question = asked.question
    if question.number:
        field = _number_field(question)
        label = ANSWER() if field.places is None else ANSWER_ROUNDED(count=field.places)
        return [Box(name, label, field, always(question.read_key()))]
    if question.right:
        return [_choice(name, asked)]
    return [
        Box(f"{name}-{index}", label, Select(asked.options), always(asked.key(option)))
        for index, (label, option) in enumerate(_pairs(question))
    ]


def _number_field(question: Question) -> Number:
    """A long key without a precision gets one: its own decimals, or else three digits."""
    key, places = question.read_key(), question.places
    if places is None and (usual := Number.for_answers([key]).places):
        places = exact_places(key) or usual
    return Number(places, arithmetic=not _SETS_A_SUM.search(question.ask))


def _pairs(question: Question) -> list[tuple[Value, str]]:
    places = [(PLACE(number=n), option) for n, option in enumerate(question.order, start=1)]
    return [
        *places,
        *((within(question.ask, label), option) for label, option in question.match.items()),
    ]


def _choice(name: str, asked: Asked) -> Box:
    question = asked.question
    right = frozenset(map(asked.key, question.right))
    several = len(right) > 1 if asked.picks_several is None else asked.picks_several
    slips = {
        Habit(f"{name}-{key}", verbatim(within(question.ask, why))): always(
            right | {key} if several else key
        )
        for key, why in zip(map(asked.key, question.wrong), question.wrong.values(), strict=True)
        if why
    }
    return Box(
        name,
        CHOOSE_ALL() if several else CHOOSE_ONE(),
        (Pick if several else Choice)(asked.options),
        always(right) if several else always(*right),
        habits=slips,
        remark=lambda answer: (
            verbatim(within(question.ask, question.explain)) if question.explain else None
        ),
    )


def _worked(question: Question) -> list[Block]:
    answers: list[Value] = [
        *(within(question.ask, option) for option in question.right),
        *(joined(label, ": ", within(question.ask, option)) for label, option in _pairs(question)),
    ]
    if question.number:
        answers.append(question.read_key())
    grid = Grid([RIGHT_ANSWER()], [[answer] for answer in answers], caption=question.ask)
    return [grid, verbatim(within(question.ask, question.explain))] if question.explain else [grid]
