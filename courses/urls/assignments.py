from django.urls import path

from courses.views import accommodations, assignments, copying, preview

COURSE = "courses/<int:course_id>"
EXERCISE = f"{COURSE}/exercises/<slug:slug>"

urlpatterns = [
    path(f"{COURSE}/assignments/", assignments.assignments, name="assignments"),
    path(f"{COURSE}/assignments/settings/", assignments.edit_assignments, name="edit-assignments"),
    path(f"{EXERCISE}/settings/", assignments.edit_assignment, name="edit-assignment"),
    path(f"{COURSE}/extensions/", accommodations.exceptions, name="exceptions"),
    path(f"{COURSE}/extensions/new/", accommodations.accommodate, name="accommodate-many"),
    path(f"{EXERCISE}/extension/", accommodations.accommodate, name="accommodate"),
    path(f"{COURSE}/view-as/", preview.view_as, name="view-as"),
    path("stop-viewing/", preview.stop_viewing, name="stop-viewing"),
    path(f"{COURSE}/copy/", copying.copy_course, name="copy-course"),
]
