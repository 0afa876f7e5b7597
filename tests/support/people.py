"""The steps by which people come into a course, taken through its pages."""

import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.support.cast import client_of

PASSWORD = "six squared distances"
NEW_PASSWORD = dict.fromkeys(["new_password1", "new_password2"], "seven nearest neighbours")


def account(username):
    passwords = dict.fromkeys(["password1", "password2"], PASSWORD)
    return {"first_name": "Test", "last_name": "Account", "username": username, **passwords}


def post(teacher, name, /, *arguments, **fields):
    url = reverse(name, args=[teacher.course_id, *arguments])
    return client_of(teacher.user).post(url, fields)


def preview(teacher, text):
    return post(teacher, "import-roster", file=SimpleUploadedFile("class.csv", text.encode()))


def hidden_fields(response):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    return {name: unescape(value) for name, value in found}


def import_roster(teacher, text):
    fields = hidden_fields(preview(teacher, text)) | {"import": ""}
    assert post(teacher, "import-roster", **fields).status_code == 302


def links_in(text):
    return re.findall(r"/invitation/[\w-]+/", text)


def link_for(teacher, place):
    [link] = links_in(post(teacher, "person-link", place.pk).text)
    return link


def edit(teacher, place, **changes):
    fields = {"first_name": place.user.first_name, "role": place.role, "email": place.email}
    return post(teacher, "person", place.pk, **fields | changes)
