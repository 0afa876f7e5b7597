"""What a teacher sets."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courses import access
from courses.changes import Action, Cause, announce
from courses.models import Assignment


class AssignmentForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Assignment
        fields = ["points", "due_at", "attempts_allowed", "solutions"]
        widgets = {"due_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}


def edit_assignment(request: HttpRequest, course_id: int, slug: str) -> HttpResponse:
    enrolment = access.teacher(request, course_id)
    assignment = access.assignment_for(enrolment, slug)
    form = AssignmentForm(request.POST or None, instance=assignment)
    if form.is_valid():
        with transaction.atomic():
            cause = Cause(Action.POLICY, enrolment.user)
            announce(enrolment.course, cause, assignments=[form.save()])
        messages.success(request, _("The settings are saved."))
        return redirect(enrolment.course)
    context = {"enrolment": enrolment, "assignment": assignment, "form": form}
    return render(request, "courses/assignment.html", context)
