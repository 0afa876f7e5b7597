from tests.site.access.roles import ANYONE, NOBODY

# The cast has no administrator, and no metrics token is set.
WHO_MAY = {"health": ANYONE, "metrics": NOBODY, "operation": NOBODY, "retry-uploads": NOBODY}
