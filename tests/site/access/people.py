from courses.models import User
from courses.people.invitations import teacher_link
from tests.site.access.roles import ANYONE, NOBODY, SIGNED_IN, STAFF, TEACHER

WHO_MAY = {
    "home": ANYONE,
    "sign-in": ANYONE,
    "join": ANYONE,
    "invitation": ANYONE,
    "forgot-password": ANYONE,
    "sign-out": SIGNED_IN | {"stranger"},
    "account": SIGNED_IN,
    "new-course": {"teacher", "outsider"},
    "teachers": NOBODY,  # The cast has no administrator.
    "people": STAFF,
    "course-settings": TEACHER,
    "join-code": TEACHER,
    "archive-course": TEACHER,
    "delete-course": TEACHER,
    "sections": TEACHER,
    "section": TEACHER,
    "add-person": TEACHER,
    "change-students": TEACHER,
    "import-roster": TEACHER,
    "class-links": TEACHER,
    "merge": TEACHER,
    "person": TEACHER,
    "person-link": TEACHER,
    "withdraw": TEACHER,
}


def arguments(cast):
    administrator = User.objects.create(username="administrator", is_superuser=True)
    return {
        "token": teacher_link(administrator, "").token,
        "person_id": cast["student"].pk,
        "section_id": cast["student"].section_id,
    }
