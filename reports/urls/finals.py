from django.urls import include, path

from reports.exports import views as exports
from reports.finals import views

in_a_course = [
    path("final-grades/", views.final_grades, name="final-grades"),
    path("final-grades/weights/", views.weights, name="final-weights"),
    path("final-grades/scale/", views.scale, name="final-scale"),
    path("final-grades/publish/", views.publish, name="publish-final-grades"),
    path("final-grades/export/", exports.for_platforms, name="export-for-platforms"),
    path("final-grades/<int:student_id>/", views.grade_of, name="final-grade-of"),
    path("my-grade/", views.own_grade, name="my-final-grade"),
    path("gradebook.csv", exports.gradebook_csv, name="gradebook-csv"),
    path("gradebook.xlsx", exports.gradebook_xlsx, name="gradebook-xlsx"),
    path("gradebook-canvas.csv", exports.canvas_csv, name="gradebook-canvas"),
    path("gradebook-moodle.csv", exports.moodle_csv, name="gradebook-moodle"),
]

urlpatterns = [path("courses/<int:course_id>/", include(in_a_course))]
