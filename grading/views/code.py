"""Uploading a solution to a code task."""

from fractions import Fraction
from io import BytesIO
from typing import Any

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from courses import access
from courses.models import Assignment, Enrolment
from courses.terms import terms_for
from exercises.code import MAX_UPLOAD_BYTES, Counterexample, GroupResult, Report, UploadRefused
from exercises.storage import from_json
from grading.attempts import Refused, allowance
from grading.history import entry_for, history
from grading.models import Attempt, Submission
from grading.points import points_for
from grading.submissions import submit


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Your Python file"), allow_empty_file=True)


def task_page(request: HttpRequest, enrolment: Enrolment, assignment: Assignment) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        upload = form.cleaned_data["file"]
        try:
            submit(enrolment, assignment, upload.name, upload.read(MAX_UPLOAD_BYTES + 1))
        except UploadRefused as refusal:
            form.add_error("file", refusal.message.render(get_language()))
        except Refused as refusal:
            form.add_error("file", str(refusal))
        else:
            return redirect(assignment)
    return render(
        request, "grading/task.html", task_context(enrolment, assignment) | {"form": form}
    )


def task_context(enrolment: Enrolment, assignment: Assignment) -> dict[str, Any]:
    entries = history(enrolment, assignment, enrolment)
    return {
        "enrolment": enrolment,
        "assignment": assignment,
        "allowance": allowance(enrolment, assignment),
        "history": entries,
        **(submission_context(entries[0].attempt, enrolment) if entries else {}),
    }


def submission_context(attempt: Attempt, reader: Enrolment) -> dict[str, Any]:
    # The state is read before the result, so a settled state always comes with its whole result.
    submission = Submission.objects.defer("content").get(attempt=attempt)
    waited = (timezone.now() - attempt.received_at).total_seconds()
    result = attempt.results.filter(is_current=True).first()
    terms = terms_for(attempt.enrolment, attempt.assignment)
    entry = entry_for(attempt, result.score if result else None, terms, reader)
    context = {
        "attempt": attempt,
        "entry": entry,
        "submission": submission,
        "is_slow": waited > 10,
        # Most results take a blink. The longer one takes, the less often the page asks.
        "poll_milliseconds": round(min(25 + 250 * waited, 3000)),
    }
    if result and not entry.is_withheld:
        task, report = attempt.assignment.task, from_json(result.report, Report)
        found = result.counterexample
        context |= {
            "report": report,
            "groups": [(group, *_group_points(attempt, report, group)) for group in report.groups],
            "mistakes": [task.mistake_title(id) for id in report.mistakes],
            "counterexample": from_json(found, Counterexample) if found else None,
        }
    return context


def _group_points(attempt: Attempt, report: Report, group: GroupResult) -> list[Fraction]:
    """Earned and possible, scaled to what the assignment is worth."""
    whole = sum(other.possible for other in report.groups)
    shares = Fraction(group.earned, whole), Fraction(group.possible, whole)
    return [points_for(attempt.assignment, share) for share in shares]


def starter(request: HttpRequest, course_id: int, slug: str) -> FileResponse:
    assignment = access.assignment_for(access.member(request, course_id), slug)
    if not assignment.is_code:
        raise Http404
    task = assignment.task
    content = BytesIO(task.starter.encode())
    return FileResponse(content, as_attachment=True, filename=f"{task.function}.py")
