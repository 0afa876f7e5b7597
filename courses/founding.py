"""Starting a course, and joining one."""

from django.db import transaction

from courses.folder import built_in_course
from courses.models import Assignment, Course, Enrolment, Lesson, LessonText, User

Kind = Assignment.Kind

# A written answer starts without points, so that nobody has to mark it: students check their own.
STARTING_POLICY: dict[str, dict[str, object]] = {
    Kind.BY_HAND: {"points": 10, "attempts_allowed": 3},
    Kind.QUIZ: {"points": 5, "attempts_allowed": 2},
    Kind.WRITTEN: {"points": 0, "counts": Assignment.Counts.LAST},
    Kind.CODE: {"points": 10},
}


def starting_policy(assignment: Assignment) -> dict[str, object]:
    # A second final attempt would turn a challenge's final rows into feedback.
    once = {"attempts_allowed": 1} if assignment.is_challenge else {}
    return {**STARTING_POLICY[assignment.kind], **once}


@transaction.atomic
def found_course(course: Course, teacher: User) -> Course:
    """Save the course, with its own copy of the built-in lessons and their exercises."""
    course.save()
    course.enrolments.create(user=teacher, role=Enrolment.Role.TEACHER)
    texts: list[LessonText] = []
    assignments: list[Assignment] = []
    for folder in built_in_course():
        lesson = Lesson.objects.create(course=course, slug=folder.slug, number=folder.number)
        texts += [LessonText(lesson=lesson, **vars(text)) for text in folder.texts]
        assignments += [
            Assignment(course=course, lesson=lesson, position=n, **vars(e))
            for n, e in enumerate(folder.exercises, start=len(assignments))
        ]
    LessonText.objects.bulk_create(texts)
    for assignment in assignments:
        vars(assignment).update(starting_policy(assignment))
    Assignment.objects.bulk_create(assignments)
    return course


@transaction.atomic
def join_course(course: Course, user: User) -> Enrolment:
    """Enrol the user, who may be new. Joining again changes nothing."""
    if user.pk is None:
        user.save()
    return course.enrolments.get_or_create(user=user)[0]
