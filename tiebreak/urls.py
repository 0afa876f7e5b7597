from django.urls import include, path

urlpatterns = [
    path("", include("courses.urls")),
    path("", include("grading.urls")),
    path("", include("grading.api.urls")),
    path("", include("reports.urls")),
    path("", include("tiebreak.operation.urls")),
]

handler400 = "tiebreak.middleware.bad_request"
handler500 = "tiebreak.outage.server_error"
