"""Taking in an uploaded solution."""

from django.db import transaction
from django.utils import timezone

from courses.models import Assignment, Enrolment
from exercises.code import check_upload
from grading import queue
from grading.attempts import graded_attempts, next_attempt, take_turn
from grading.grades import refresh
from grading.models import Attempt, Submission
from grading.results import BY_ATTEMPT


def submit(enrolment: Enrolment, assignment: Assignment, filename: str, content: bytes) -> Attempt:
    """Store the file and signal a worker. Raises `UploadRefused` or `Refused`, at no cost.

    The same file twice in a row is one attempt, so a double click costs nothing.
    """
    received_at = timezone.now()  # Before any waiting for the database, which is not their doing.
    check_upload(filename, content)
    with transaction.atomic():
        take_turn(enrolment.pk)
        latest = graded_attempts(enrolment, assignment).select_related("submission").last()
        if latest and bytes(latest.submission.content) == content:
            queue.retry(latest.pk)
            return latest
        attempt = next_attempt(enrolment, assignment, is_graded=True, received_at=received_at)
        attempt.save()
        Submission.objects.create(attempt=attempt, filename=filename, content=content)
        refresh([enrolment.pk], [assignment.pk], BY_ATTEMPT)
        queue.signal(attempt.pk, Submission.State.WAITING)
    return attempt
