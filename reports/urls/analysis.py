from django.urls import path

from reports import views

urlpatterns = [
    path("courses/<int:course_id>/gradebook/", views.gradebook_page, name="gradebook"),
    path(
        "courses/<int:course_id>/gradebook/<int:student_id>/<slug:slug>/",
        views.cell,
        name="gradebook-cell",
    ),
]
