from tests.site.access.roles import OWN_STAFF, STAFF

WHO_MAY = {
    "gradebook": STAFF,
    "gradebook-cell": OWN_STAFF,
    "class-report": STAFF,
    "exercise-report": STAFF,
    "student-report": OWN_STAFF,
}
