from tests.site.access.roles import TEACHER

WHO_MAY = {"regrade": TEACHER}
