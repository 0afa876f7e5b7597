from django.urls import path

from courses.throttling.buckets import Rate
from courses.throttling.pacing import paced
from courses.throttling.rates import HOUR
from reports.personal import views

OWN_EXPORTS = Rate("exports of one's own data", 10, HOUR)

urlpatterns = [
    path("account/data/", paced(views.own_data, OWN_EXPORTS), name="own-data"),
    path("personal-data/", views.everyone, name="everyone"),
    path("personal-data/<int:user_id>/", views.person, name="personal-data"),
    path("personal-data/<int:user_id>/export/", views.export_person, name="export-person"),
]
