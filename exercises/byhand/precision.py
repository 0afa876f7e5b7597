"""Asks for more decimals where an answer is right as far as it goes. That costs no attempt."""

from fractions import Fraction
from typing import Any

from exercises.byhand.fields import About, Number, plain
from exercises.byhand.marking import Marking, NotMarked, Verdict, read
from exercises.byhand.numbers import places_typed
from exercises.byhand.sheet import Box, Sheet, Typed
from exercises.messages import Plural

MORE_PLACES = Plural(
    "number.more-places",
    "More places are needed: give {count} decimal here.",
    "More places are needed: give {count} decimals here.",
)


def require_stated_places(sheet: Sheet, typed: Typed, marking: Marking, language: str) -> None:
    """Raises `NotMarked` if a box is wrong only for want of decimals.

    It then names every box that is too short to be right, whatever its digits. Otherwise one such
    box would let a student try guesses in all the others for nothing.
    """
    if all(mark.verdict is not Verdict.WRONG for mark in marking.boxes.values()):
        return
    given, too_short, is_near = read(sheet, typed, language), {}, False
    for box, inputs in sheet.right_inputs():
        if not (isinstance(box.field, Number) and box.field.places and box.name in given):
            continue
        places = places_typed(typed[box.name][0])
        if places is None or places >= box.field.places:
            continue
        right = _answers(box, inputs)
        if not any(box.field.matches(round(answer, places), answer) for answer in right):
            too_short[box.name] = MORE_PLACES(count=box.field.places)
            if all(earlier.name in given for earlier in box.after):
                right += _answers(box, [box.earlier(given)])
            mark, number = marking.boxes[box.name], given[box.name]
            is_guess = not number or (places == 0 and abs(number) < 10)
            if mark.verdict is Verdict.WRONG and not mark.mistake and not is_guess:
                is_near |= any(About(answer, places).fits(number) for answer in right)
    if is_near:
        raise NotMarked(too_short)


def _answers(box: Box, inputs: list[tuple[Any, ...]]) -> list[Fraction]:
    answers = (answer for earlier in inputs for answer in box.apply(box.answers, *earlier))
    return [Fraction(plain(answer)) for answer in answers]
