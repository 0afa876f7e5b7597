from django.urls import path

from courses.tables import views

TABLES = "courses/<int:course_id>/tables"

urlpatterns = [
    path(f"{TABLES}/new/", views.new, name="new-table-exercise"),
    path(f"{TABLES}/<slug:slug>/edit/", views.edit, name="edit-table-exercise"),
]
