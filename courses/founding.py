"""Starting a course, and joining one."""

from django.db import transaction

from courses.lessons import lessons
from courses.models import Assignment, Course, Enrolment, User

BY_HAND_ATTEMPTS = 3


@transaction.atomic
def found_course(course: Course, teacher: User) -> Course:
    """Save the course, with every exercise of the built-in lessons set."""
    course.save()
    course.enrolments.create(user=teacher, role=Enrolment.Role.TEACHER)
    pairs = [(lesson.slug, slug) for lesson in lessons("en").values() for slug in lesson.exercises]
    assignments = [
        Assignment(course=course, lesson=lesson, slug=slug, position=position)
        for position, (lesson, slug) in enumerate(pairs)
    ]
    for assignment in assignments:
        if assignment.is_by_hand:
            assignment.attempts_allowed = BY_HAND_ATTEMPTS
    Assignment.objects.bulk_create(assignments)
    return course


@transaction.atomic
def join_course(course: Course, user: User) -> Enrolment:
    """Enrol the user, who may be new. Joining again changes nothing."""
    if user.pk is None:
        user.save()
    return course.enrolments.get_or_create(user=user)[0]
