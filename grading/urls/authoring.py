from django.urls import path

from grading.authoring import views

TASK = "courses/<int:course_id>/code-tasks/<slug:slug>"

urlpatterns = [
    path("courses/<int:course_id>/code-tasks/new/", views.new, name="new-code-task"),
    path(f"{TASK}/edit/", views.edit, name="edit-code-task"),
    path(f"{TASK}/check/", views.status, name="code-task-check"),
]
