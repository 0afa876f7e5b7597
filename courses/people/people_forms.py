"""Forms with which a teacher manages a course's people."""

import base64
from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Enrolment, Section
from courses.people import custody
from exercises.roster import MAX_BYTES, Field, Page, find_page
from exercises.tables.errors import TableError, clipped

FIELD_LABELS = {
    Field.FIRST_NAME: _("First name"),
    Field.LAST_NAME: _("Last name"),
    Field.FULL_NAME: _("Whole name"),
    Field.SURNAME_FIRST: _("Whole name, last name first"),
    Field.EMAIL: _("Email"),
    Field.STUDENT_ID: _("Student number"),
    Field.SECTION: _("Section"),
    Field.ROLE: _("Role"),
}


def _section_field(course: Course) -> "forms.ModelChoiceField[Section]":
    return forms.ModelChoiceField(
        course.sections.all(), label=_("Section"), required=False, empty_label=_("No section")
    )


class TitleForm(forms.Form):
    title = forms.CharField(label=_("Course title"), max_length=200)


class SectionForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Section
        fields = ["name"]
        labels = {"name": _("Name of the section")}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.instance.course.sections.exclude(pk=self.instance.pk)
        if name.casefold() in (other.name.casefold() for other in others):
            raise forms.ValidationError(_("There is a section with this name already."))
        return name


class PersonForm(forms.Form):
    first_name = forms.CharField(label=_("First name"), max_length=150, required=False)
    last_name = forms.CharField(label=_("Last name"), max_length=150, required=False)
    email = forms.EmailField(label=_("Email"), max_length=254, required=False)
    role = forms.ChoiceField(label=_("Role"), choices=Enrolment.Role.choices)
    student_number = forms.CharField(label=_("Student number"), max_length=64, required=False)

    def __init__(self, data: Any, teacher: Enrolment, place: Enrolment | None = None) -> None:
        super().__init__(data)
        self.fields["section"] = _section_field(teacher.course)
        self.fields["tutored"] = forms.ModelMultipleChoiceField(
            teacher.course.sections.all(), required=False, widget=forms.CheckboxSelectMultiple
        )
        if place is None:
            return
        self.initial = {
            "first_name": place.user.first_name,
            "last_name": place.user.last_name,
            "tutored": list(place.tutored.all()),
        } | {name: getattr(place, name) for name in ("email", "role", "student_number", "section")}
        self.fields["role"].disabled = place.teaches
        if not (place.user.is_placeholder or custody.may_help(teacher.user, place.user)):
            self.fields["first_name"].disabled = self.fields["last_name"].disabled = True

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"].lower())

    def clean(self) -> None:
        given = any(map(self.cleaned_data.get, ("first_name", "last_name", "email")))
        if not (given or self.errors or self.fields["last_name"].disabled):
            raise forms.ValidationError(_("Give a name or an email address."))


class SelectionForm(forms.Form):
    def __init__(self, data: Any, teacher: Enrolment) -> None:
        super().__init__(data)
        self.fields["students"] = forms.ModelMultipleChoiceField(teacher.students())
        self.fields["section"] = _section_field(teacher.course)


class MergeForm(forms.Form):
    def __init__(self, data: Any, others: QuerySet[Enrolment]) -> None:
        super().__init__(data)
        self.fields["other"] = _StudentField(others, label=_("The same person as"))


class _StudentField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Enrolment) -> str:
        known_by = obj.user.sign_in_name or obj.email
        return " · ".join(filter(None, [str(obj), obj.student_number, known_by]))


class RosterForm(forms.Form):
    """The file travels with the preview, so nothing is stored until the teacher agrees."""

    file = forms.FileField(label=_("Class list (CSV or xlsx)"), required=False)
    carried = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        if self.errors:
            return
        if upload := self.cleaned_data["file"]:
            content = upload.read(MAX_BYTES + 1)
        else:
            try:
                content = base64.b64decode(self.cleaned_data["carried"])
            except ValueError:
                content = b""
        if not content:
            raise forms.ValidationError({"file": _("Choose a file.")})
        try:
            self.page = find_page(content)
        except TableError as error:
            raise forms.ValidationError({"file": error.message.render(get_language())}) from error
        self.encoded = base64.b64encode(content).decode()


class ColumnsForm(forms.Form):
    """Without the teacher's own choices, it holds the reader's guess."""

    def __init__(self, page: Page, chosen: Mapping[str, Any] | None) -> None:
        super().__init__(chosen or {field.value: place for field, place in page.guess().items()})
        choices = [
            (place, clipped(f"{heading or place + 1}: {', '.join(page.column(place)[:2])}"))
            for place, heading in enumerate(page.headings)
        ]
        for field, label in FIELD_LABELS.items():
            self.fields[field.value] = forms.TypedChoiceField(
                label=label,
                choices=[("", "–"), *choices],
                coerce=int,
                empty_value=None,
                required=False,
            )

    @property
    def mapping(self) -> dict[Field, int]:
        given = self.cleaned_data if self.is_valid() else {}
        return {Field(name): place for name, place in given.items() if place is not None}
