"""The audiences that a URL can have. Each module beside this one lists some URLs in `WHO_MAY`.

A URL is filled in with the student's things. A module's `arguments(cast)` may add or replace
values, by parameter name or by (URL name, parameter name).
"""

TEACHER = {"teacher"}
OWN_STAFF = {"teacher", "tutor"}
STAFF = OWN_STAFF | {"other_tutor"}
AUTHOR = {"student"}
READERS = AUTHOR | OWN_STAFF
MEMBERS = STAFF | {"student", "classmate"}
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"stranger"}
NOBODY = set()
