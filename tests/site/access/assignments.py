from tests.site.access.roles import SIGNED_IN, STAFF, TEACHER

WHO_MAY = {
    "assignments": TEACHER,
    "edit-assignment": TEACHER,
    "edit-assignments": TEACHER,
    "exceptions": STAFF,
    "accommodate": STAFF,
    "accommodate-many": STAFF,
    "view-as": TEACHER,
    "stop-viewing": SIGNED_IN,
    "copy-course": TEACHER,
}
