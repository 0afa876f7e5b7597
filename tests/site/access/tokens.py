from grading.models import ApiToken
from tests.site.access.roles import AUTHOR, SIGNED_IN

WHO_MAY = {"tokens": SIGNED_IN, "revoke-token": AUTHOR}


def arguments(cast):
    return {"token_id": ApiToken.find(ApiToken.issue(cast["student"].user, "laptop")).pk}
