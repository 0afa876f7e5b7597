"""What the words in `Result.mistakes` and `Result.failed_steps` stand for."""

from random import Random

from django.utils.translation import get_language

from courses.models import Assignment
from exercises.byhand.exercise import Exercise
from exercises.byhand.sheet import mistake_title
from exercises.code.results import group_ids
from exercises.messages import Value, render, using_glossary
from exercises.questions.written import Written


def title_of_mistake(assignment: Assignment, id: str) -> Value:
    if assignment.is_code:
        return assignment.task.mistake_title(id)
    assignment.exercise  # noqa: B018 Loading the exercise registers its wordings.
    return mistake_title(id)


def step_titles(assignment: Assignment) -> dict[str, Value]:
    """A sheet's steps, a quiz's questions, a task's groups or a rubric's points, in order."""
    language = get_language()
    if assignment.is_code:
        groups = () if assignment.task.held_back else assignment.task.groups
        titles = [group.title() for group in groups]
        return dict(zip(group_ids(titles), titles, strict=True))
    exercise = assignment.exercise
    if isinstance(exercise, Written):
        return {str(place): point for place, point in enumerate(exercise.form_in(language).rubric)}
    if isinstance(exercise, Exercise):
        variant = exercise.lesson_variant()
    else:
        variant = exercise.draw(Random(0), language)
    with using_glossary(exercise.translate):
        return {step.name: render(step.title, language) for step in exercise.sheet(variant).steps}
