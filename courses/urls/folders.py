from django.urls import path

from courses.views import folders, worksheets

COURSE = "courses/<int:course_id>"

urlpatterns = [
    path("courses/import/", folders.import_course, name="import-course"),
    path(f"{COURSE}/export/", folders.export_course, name="export-course"),
    path(f"{COURSE}/exercises/<slug:slug>/worksheets/", worksheets.worksheets, name="worksheets"),
]
