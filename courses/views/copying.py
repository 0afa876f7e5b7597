from django import forms
from django.contrib import messages
from django.db.models import Min
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses import access, copying
from courses.models import Course
from courses.people.forms import CourseForm
from courses.policy.wall_clock import check_year


class CopyForm(CourseForm):
    first_day = forms.DateField(
        label=_("Move that day to"),
        help_text=_("All dates move by as many days, and keep their time on the clock."),
        widget=forms.DateInput({"type": "date"}),
    )

    def __init__(self, posted: QueryDict | None, old: Course) -> None:
        super().__init__(posted, initial={"title": old.title, "time_zone": old.time_zone})
        self.old, self.old_first_day, self.days = old, copying.first_day(old), 0
        if self.old_first_day is None:
            del self.fields["first_day"]

    def clean_first_day(self) -> object:
        day = self.cleaned_data["first_day"]
        check_year(day.year)
        self.days = (day - self.old_first_day).days
        first_due = self.old.assignments.filter(is_set=True).aggregate(at=Min("due_at"))["at"]
        moved = copying.shifted(first_due, self.days, self.old, self.old)
        if moved and moved < timezone.now():
            raise forms.ValidationError(_("The first deadline would be over. Choose a later day."))
        return day


def copy_course(request: HttpRequest, course_id: int) -> HttpResponse:
    teacher = access.teacher(request, course_id)
    if not teacher.user.may_create_courses:
        raise Http404
    form = CopyForm(request.POST or None, teacher.course)
    if form.is_valid():
        new = copying.copy_course(teacher.course, form.save(commit=False), teacher.user, form.days)
        messages.success(
            request, _("This is the copy. Check its dates, then invite your students.")
        )
        return redirect("assignments", new.pk)
    return render(request, "courses/copy_course.html", {"enrolment": teacher, "form": form})
