from tests.site.access.roles import OWN_STAFF, STAFF

WHO_MAY = {"gradebook": STAFF, "gradebook-csv": STAFF, "gradebook-cell": OWN_STAFF}
