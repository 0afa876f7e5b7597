from tests.site.access.roles import ANYONE, AUTHOR, MEMBERS, OWN_STAFF, READERS

WHO_MAY = {
    "language": ANYONE,
    "figure": ANYONE,
    "course": MEMBERS,
    "lesson": MEMBERS,
    "exercise": MEMBERS,
    "starter": MEMBERS,
    "open-variant": MEMBERS,
    "variant": AUTHOR,
    "draft": AUTHOR,
    "hint": AUTHOR,
    "attempt": READERS,
    "result": READERS,
    "download": READERS,
    "grade-again": OWN_STAFF,
}


def arguments(cast):
    return {
        "purpose": "graded",
        ("figure", "slug"): "knn-regions",
        ("lesson", "slug"): "knn",
        ("starter", "slug"): "knn",
    }
