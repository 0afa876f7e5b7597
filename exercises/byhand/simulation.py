"""Fill in a sheet as a student would: rightly in every way, or with a known mistake."""

from collections.abc import Iterator
from typing import Any

from exercises.byhand.fields import Number, plain
from exercises.byhand.marking import NotMarked, mark
from exercises.byhand.sheet import Habit, Mistake, Sheet, Typed


def fill_in(sheet: Sheet, habit: Habit | None = None) -> Iterator[Typed]:
    """Every way to fill in the sheet, following `habit` where it applies and right otherwise."""

    def from_box(index: int, values: dict[str, Any], typed: Typed) -> Iterator[Typed]:
        if index == len(sheet.boxes):
            yield typed
            return
        box = sheet.boxes[index]
        answers: tuple[Any, ...] = ()
        if all(earlier.name in values for earlier in box.after):
            rule = box.habits.get(habit, box.answers) if habit else box.answers
            inputs = box.earlier(values)
            answers = box.apply(rule, *inputs) or box.apply(box.answers, *inputs)
        if not answers:
            yield from from_box(index + 1, values, typed)
        for answer in answers:
            yield from from_box(
                index + 1,
                values | {box.name: plain(answer)},
                {**typed, box.name: box.field.write(answer)},
            )

    return from_box(0, {}, {})


def known_mistakes(sheet: Sheet) -> list[Mistake]:
    habits = dict.fromkeys(habit for box in sheet.boxes for habit in box.habits)
    return [habit for habit in habits if isinstance(habit, Mistake)]


def hidden_mistakes(sheet: Sheet) -> list[Mistake]:
    """Wrong methods that would go unnamed on this sheet, because they give a right number.

    A choice among a few options is left aside: there a wrong method is often right by chance.
    """
    in_numbers = {h for box in sheet.boxes if isinstance(box.field, Number) for h in box.habits}
    return [m for m in known_mistakes(sheet) if m in in_numbers and not shows(sheet, m)]


def shows(sheet: Sheet, mistake: Mistake) -> bool:
    try:
        return mistake.id in mark(sheet, next(fill_in(sheet, mistake))).mistakes
    except NotMarked:
        return False
