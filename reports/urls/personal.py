from django.urls import path

from courses.throttling import rates
from courses.throttling.pacing import paced
from reports.personal import views

urlpatterns = [
    path("account/data/", paced(views.own_data, rates.OWN_EXPORTS), name="own-data"),
    path("personal-data/", views.everyone, name="everyone"),
    path("personal-data/<int:user_id>/", views.person, name="personal-data"),
    path("personal-data/<int:user_id>/export/", views.export_person, name="export-person"),
]
