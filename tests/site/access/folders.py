from tests.site.access.roles import TEACHER

WHO_MAY = {
    "worksheets": TEACHER,
    "export-course": TEACHER,
    "import-course": TEACHER | {"outsider"},
}


def arguments(cast):
    return {("worksheets", "slug"): "six-distances"}
