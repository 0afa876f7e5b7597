"""The part of a course's folder that grading keeps: weights, the scale, and drafts of tasks."""

from decimal import Decimal

from django.dispatch import receiver

from courses.copying import course_copied
from courses.folder.shape import Band, Grading, Weight
from courses.folder.writing import course_exported
from courses.founding import course_imported
from courses.models import Course
from grading.models import Placement, Scheme, TaskDraft


@receiver(course_exported)
def export_grading(sender: Course, grading: Grading, **signal: object) -> None:
    grading.categories = tuple(
        Weight(each.name, _number(each.weight), each.drop_lowest)
        for each in sender.categories.all()
    )
    for scheme in Scheme.objects.filter(course=sender):
        grading.scale = tuple(Band(grade, _number(Decimal(at))) for grade, at in scheme.scale)
    placements = Placement.objects.filter(category__course=sender)
    grading.placed = dict(placements.values_list("assignment__slug", "category__name"))
    grading.task_drafts = _task_drafts(sender)


@receiver(course_imported)
def import_grading(sender: Course, grading: Grading, **signal: object) -> None:
    best_first = sorted(grading.scale, key=lambda band: band.least, reverse=True)
    Scheme.objects.create(course=sender, scale=[[b.grade, f"{b.least:g}"] for b in best_first])
    categories = {
        each.name: sender.categories.create(
            name=each.name, weight=Decimal(str(each.weight)), drop_lowest=each.drop_lowest
        )
        for each in grading.categories
    }
    Placement.objects.bulk_create(
        Placement(assignment=each, category=categories[grading.placed[each.slug]])
        for each in sender.assignments.filter(slug__in=grading.placed)
    )
    _save_task_drafts(sender, grading.task_drafts)


@receiver(course_copied)
def copy_task_drafts(sender: Course, new: Course, **signal: object) -> None:
    _save_task_drafts(new, _task_drafts(sender))


def _task_drafts(course: Course) -> dict[str, dict[str, str]]:
    """Only those with edits that their task does not have yet."""
    drafts = TaskDraft.objects.filter(assignment__course=course).select_related("assignment")
    return {
        draft.assignment.slug: draft.files
        for draft in drafts.defer("cases")
        if {path: text for path, text in draft.files.items() if text.strip()}
        != draft.assignment.definition["files"]
    }


def _save_task_drafts(course: Course, drafts: dict[str, dict[str, str]]) -> None:
    for assignment in course.assignments.filter(slug__in=drafts):
        TaskDraft.objects.create(assignment=assignment, files=drafts[assignment.slug])


def _number(number: Decimal) -> float:
    """Two decimals survive a float, which TOML writes in its shortest form."""
    return float(number) if number % 1 else int(number)
