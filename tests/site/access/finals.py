from tests.site.access.roles import MEMBERS, OWN_STAFF, STAFF, TEACHER

WHO_MAY = {
    "final-grades": STAFF,
    "final-weights": TEACHER,
    "final-scale": TEACHER,
    "publish-final-grades": TEACHER,
    "final-grade-of": OWN_STAFF,
    "my-final-grade": MEMBERS,
    "gradebook-csv": STAFF,
    "gradebook-xlsx": STAFF,
    "gradebook-canvas": STAFF,
    "gradebook-moodle": STAFF,
    "export-for-platforms": STAFF,
}
