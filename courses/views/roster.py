"""Importing a roster: choose a file, look at the preview, agree."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courses import access
from courses.people import enrolling
from courses.people.people_forms import ColumnsForm, RosterForm
from exercises.roster import read_people
from exercises.tables.errors import TableError


def import_roster(request: HttpRequest, course_id: int) -> HttpResponse:
    enrolment = access.teacher(request, course_id)
    upload = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if not upload.is_valid():
        return render(request, "courses/roster.html", {"enrolment": enrolment, "form": upload})
    columns = ColumnsForm(upload.page, None if request.FILES else request.POST)
    context = {"enrolment": enrolment, "carried": upload.encoded, "columns": columns}
    try:
        roster = read_people(upload.page, columns.mapping)
    except TableError as error:
        return render(request, "courses/roster_preview.html", context | {"fault": error.message})
    if "import" not in request.POST:
        context |= {"roster": roster, "plan": enrolling.plan(enrolment.course, roster.people)}
        return render(request, "courses/roster_preview.html", context)
    done = enrolling.import_people(enrolment.course, roster.people, enrolment.user)
    counts = {"added": len(done.added), "matched": len(done.matched)}
    text = _("The roster is imported. Added: %(added)s. Matched: %(matched)s.")
    messages.success(request, text % counts)
    return redirect("people", course_id)
