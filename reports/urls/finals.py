from django.urls import path

from reports import views

urlpatterns = [
    path("courses/<int:course_id>/gradebook.csv", views.gradebook_csv, name="gradebook-csv"),
]
