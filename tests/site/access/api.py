from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from grading.models import ApiToken
from tests.site.access.roles import ANYONE, MEMBERS, NOBODY, READERS, SIGNED_IN, STAFF

WHO_MAY = {
    "api:api-root": NOBODY,
    "api:openapi-json": ANYONE,
    "api:openapi-view": ANYONE,
    "api:courses": SIGNED_IN,
    "api:tasks": MEMBERS,
    "api:submit": MEMBERS,
    "api:submission": READERS,
    "api:grades": STAFF,
}


class Uploading(Client):
    """A request without a file is refused before anyone asks whose course it is."""

    def post(self, url):
        return super().post(url, {"file": SimpleUploadedFile("knn.py", b"pass")})


def connect(user):
    return Uploading(headers={"Authorization": f"Bearer {ApiToken.issue(user, 'test')}"})


def arguments(cast):
    return {"slug": "knn"}
