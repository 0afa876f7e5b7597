"""What must hold for each by-hand exercise, on its lesson example and on many variants."""

import json
from functools import cache
from itertools import islice
from random import Random

import pytest

from exercises.byhand.catalogue import EXERCISES
from exercises.byhand.fields import Number
from exercises.byhand.marking import Marking, NotMarked, mark
from exercises.byhand.simulation import fill_in, known_mistakes
from exercises.storage import from_json, to_json

SEEDS = range(200)
MOST_PATHS = 64

pytestmark = pytest.mark.parametrize("slug", EXERCISES)


@cache
def variants(slug):
    drawn = [EXERCISES[slug].draw(Random(seed)) for seed in SEEDS]
    return [EXERCISES[slug].sheet(json.loads(json.dumps(variant))) for variant in drawn]


def all_sheets(slug):
    return [EXERCISES[slug].sheet(EXERCISES[slug].lesson_variant()), *variants(slug)]


def test_every_admissible_answer_earns_full_marks(slug):
    for sheet in all_sheets(slug):
        for typed in islice(fill_in(sheet), MOST_PATHS):
            marking = mark(sheet, typed)
            assert {box.verdict for box in marking.boxes.values()} == {"right"}, typed
            assert marking.score == 1


def test_each_known_mistake_is_named_and_loses_marks(slug):
    known, named = set(), set()
    for sheet in variants(slug):
        for mistake in known_mistakes(sheet):
            marking = mark(sheet, next(fill_in(sheet, mistake)))
            known.add(mistake.id)
            boxes = [box for box in sheet.boxes if mistake in box.habits]
            if marking.score < 1 or any(isinstance(box.field, Number) for box in boxes):
                assert marking.mistakes == [mistake.id]
                assert marking.score < 1
                named.add(mistake.id)
    assert named == known


def test_unreadable_input_is_not_marked(slug):
    for sheet in variants(slug)[:5]:
        right = next(fill_in(sheet))
        for box in sheet.boxes:
            with pytest.raises(NotMarked) as raised:
                mark(sheet, {**right, box.name: ["no idea"]})
            assert list(raised.value.problems) == [box.name]


def test_any_numbers_at_all_can_be_marked_and_stored(slug):
    rng = Random(0)
    for sheet in variants(slug)[:40]:
        typed = dict(next(fill_in(sheet)))
        for box in sheet.boxes:
            if isinstance(box.field, Number) and rng.random() < 0.5:
                typed[box.name] = [rng.choice(["0", "-1", "1", "1/3", "999", "1e99", "1e-99"])]
        marking = mark(sheet, typed)
        assert from_json(json.loads(json.dumps(to_json(marking))), Marking) == marking
        assert all(note.render() for box in marking.boxes.values() for note in box.notes)


def test_the_question_gives_away_no_part_of_the_solution(slug):
    for sheet in variants(slug):
        asked = [*sheet.question, *(block for step in sheet.steps for block in step.body)]
        assert sheet.hints
        assert sheet.solution
        assert not [block for block in sheet.solution if block in asked]


def test_students_get_different_variants(slug):
    assert len({repr([*sheet.question, *sheet.solution]) for sheet in variants(slug)}) > 180
