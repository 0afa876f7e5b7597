from django.urls import path

from courses.views import lessons

urlpatterns = [
    path("courses/<int:course_id>/lessons/<slug:slug>/", lessons.lesson, name="lesson"),
    path("figures/<slug:slug>/", lessons.figure, name="figure"),
]
