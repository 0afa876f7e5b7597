from django.urls import path

from courses.views import assignments

EXERCISE = "courses/<int:course_id>/exercises/<slug:slug>"

urlpatterns = [path(f"{EXERCISE}/settings/", assignments.edit_assignment, name="edit-assignment")]
