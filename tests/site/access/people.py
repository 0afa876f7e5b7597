from courses.invitations import _digest
from courses.models import Invitation
from tests.site.access.roles import ANYONE, SIGNED_IN

WHO_MAY = {
    "home": ANYONE,
    "sign-in": ANYONE,
    "join": ANYONE,
    "invitation": ANYONE,
    "sign-out": SIGNED_IN,
    "new-course": {"teacher", "outsider"},
}


def arguments(cast):
    Invitation.objects.create(digest=_digest("token"), expires_at="2999-01-01T00:00Z")
    return {"token": "token"}
