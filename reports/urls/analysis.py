from django.urls import include, path

from reports import views

in_a_course = [
    path("gradebook/", views.gradebook_page, name="gradebook"),
    path("gradebook/<int:student_id>/", views.student_page, name="student-report"),
    path("gradebook/<int:student_id>/<slug:slug>/", views.cell, name="gradebook-cell"),
    path("class/", views.class_page, name="class-report"),
    path("class/<slug:slug>/", views.exercise_page, name="exercise-report"),
]

urlpatterns = [path("courses/<int:course_id>/", include(in_a_course))]
