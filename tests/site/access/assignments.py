from tests.site.access.roles import TEACHER

WHO_MAY = {"edit-assignment": TEACHER}
