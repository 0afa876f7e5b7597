"""The ways in: a teacher's invitation, and a student's course code."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from courses import invitations
from courses.forms import AccountForm, JoinCodeForm
from courses.founding import join_course
from courses.models import User


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    form = AccountForm(request.POST or None)
    if invitations.is_open(token):
        if not form.is_valid():
            return render(request, "courses/invitation.html", {"form": form})
        teacher = form.save(commit=False)
        if invitations.accept(token, teacher):
            login(request, teacher)
            return redirect("new-course")
    return render(request, "courses/link_used.html", status=404)


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    """The code comes in the query, so that a teacher can hand out a link that holds it."""
    code = JoinCodeForm(request.GET if "code" in request.GET else None)
    if not code.is_valid():
        return render(request, "courses/join_code.html", {"form": code})
    account = AccountForm(request.POST or None)
    if request.method == "POST" and isinstance(request.user, User):
        join_course(code.course, request.user)
    elif account.is_valid():
        login(request, join_course(code.course, account.save(commit=False)).user)
    else:
        return render(request, "courses/join.html", {"form": account, "course": code.course})
    return redirect(code.course)
