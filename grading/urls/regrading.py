from django.urls import path

from grading.views import regrading

urlpatterns = [
    path("courses/<int:course_id>/regrade/<slug:slug>/", regrading.regrade, name="regrade"),
]
