"""Making one-time links, to print or to mail."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from courses import access
from courses.models import Enrolment, Invitation, User
from courses.people import custody, invitations, mail
from courses.people.forms import TeacherInvitationForm
from courses.people.invitations import Link
from courses.refusal import Refusal
from courses.templatetags.wording import site_url
from courses.views.people import filtered
from exercises.roster import is_email


@require_POST
def class_links(request: HttpRequest, course_id: int) -> HttpResponse:
    """For every student in the filtered list who has no account yet."""
    enrolment = access.teacher(request, course_id)
    waiting = filtered(enrolment.students(), request.POST).filter(user__is_placeholder=True)
    places = list(waiting.select_related("course").order_by("section__name", "user__last_name"))
    links = invitations.place_links(places, enrolment.user)
    letters = [(place.email, link) for place, link in zip(places, links, strict=True)]
    return _hand_out(request, letters, enrolment)


@require_POST
def person_link(request: HttpRequest, course_id: int, person_id: int) -> HttpResponse:
    enrolment = access.teacher(request, course_id)
    place = get_object_or_404(enrolment.course.enrolments, pk=person_id)
    try:
        link = invitations.way_in(place, enrolment.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("person", course_id, person_id)
    address = custody.trusted_address(place) if link.invitation.user else place.address
    return _hand_out(request, [(address, link)], enrolment)


def teachers(request: HttpRequest) -> HttpResponse:
    administrator = access.signed_in(request)
    if not administrator.is_superuser:
        raise Http404
    pending = Invitation.objects.filter(
        purpose=Invitation.Purpose.TEACHER, expires_at__gt=timezone.now()
    )
    if cancelled := request.POST.get("cancel"):
        pending.filter(digest=cancelled[:64].replace("\0", "")).delete()
        return redirect("teachers")
    form = TeacherInvitationForm(request.POST or None)
    if form.is_valid():
        note = form.cleaned_data["note"]
        link = invitations.teacher_link(administrator, note)
        return _hand_out(request, [(note if is_email(note) else "", link)], None)
    context = {
        "form": form,
        "teachers": User.objects.filter(is_teacher=True).order_by("last_name", "first_name"),
        "pending": pending.order_by("pk"),
        "sends_mail": mail.is_set(),
    }
    return render(request, "courses/teachers.html", context)


def _hand_out(
    request: HttpRequest, letters: Sequence[tuple[str, Link]], enrolment: Enrolment | None
) -> HttpResponse:
    """Whatever is not mailed is shown for printing, so that a failing server strands nobody."""
    links = [link for _address, link in letters]
    if "mail" in request.POST and mail.is_set():
        links = mail.send(letters, site_url(request))
        if sent := len(letters) - len(links):
            text = ngettext("%(count)s link was mailed.", "%(count)s links were mailed.", sent)
            messages.success(request, text % {"count": sent})
        if links:
            messages.warning(request, _("The links below could not be mailed. Hand them out."))
    if not links:
        return redirect("people", enrolment.course_id) if enrolment else redirect("teachers")
    return render(request, "courses/slips.html", {"enrolment": enrolment, "links": links})
