from tests.site.access.roles import NOBODY, SIGNED_IN

# The cast has no administrator.
WHO_MAY = {
    "own-data": SIGNED_IN,
    "everyone": NOBODY,
    "personal-data": NOBODY,
    "export-person": NOBODY,
}


def arguments(cast):
    return {"user_id": cast["student"].user_id}
