"""One attempt, shown to its author and to a teacher by the same templates."""

from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from courses import access
from courses.models import Enrolment
from grading import queue
from grading.attempts import Refused
from grading.history import history
from grading.listings import listing_of
from grading.models import Attempt, Submission
from grading.submissions import hand_in_trial
from grading.views.by_hand import sheet_context
from grading.views.code import result_context


def attempt(request: HttpRequest, attempt_id: int) -> HttpResponse:
    attempt, reader = _readable(request, attempt_id)
    context = {
        "enrolment": reader,
        "assignment": attempt.assignment,
        "history": history(attempt.enrolment, attempt.assignment, reader),
    }
    if attempt.variant:
        context |= sheet_context(attempt.variant, attempt.typed, attempt, reader, {})
        return render(request, "grading/attempt_by_hand.html", context)
    listing = listing_of(bytes(attempt.submission.content))
    context |= result_context(attempt, reader) | {"listing": listing}
    return render(request, "grading/attempt_code.html", context)


def result(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """The part of a page that keeps asking for itself until the upload is marked."""
    attempt, reader = _readable(request, attempt_id)
    get_object_or_404(Submission.objects.only("pk"), attempt=attempt)
    context = result_context(attempt, reader) | {
        "enrolment": reader,
        "assignment": attempt.assignment,
        "history": history(attempt.enrolment, attempt.assignment, reader),
    }
    return render(request, "grading/result_update.html", context)


def download(request: HttpRequest, attempt_id: int) -> FileResponse:
    attempt, _ = _readable(request, attempt_id)
    program = get_object_or_404(Submission, attempt=attempt).program
    return FileResponse(
        BytesIO(program.content),
        as_attachment=True,
        filename=program.filename,
        content_type="application/octet-stream",
    )


@require_POST
def hand_in(request: HttpRequest, attempt_id: int) -> HttpResponse:
    attempt, reader = _readable(request, attempt_id)
    if reader != attempt.enrolment:
        raise Http404
    assignment = access.opened(reader, attempt.assignment)
    try:
        hand_in_trial(get_object_or_404(Submission, attempt=attempt, attempt__is_graded=False))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(assignment)


@require_POST
def grade_again(request: HttpRequest, attempt_id: int) -> HttpResponse:
    attempt, _ = _readable(request, attempt_id)
    access.staff(request, attempt.enrolment.course_id)
    queue.retry(attempt.pk)
    return redirect(attempt)


def _readable(request: HttpRequest, attempt_id: int) -> tuple[Attempt, Enrolment]:
    attempts = Attempt.objects.select_related(
        "enrolment__user", "enrolment__course", "assignment__lesson", "variant"
    )
    attempt = get_object_or_404(attempts, pk=attempt_id)
    return attempt, access.reader_of(request, attempt.enrolment)
