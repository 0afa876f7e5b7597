from grading.urls import authoring, marking, regrading, studying

urlpatterns = [
    pattern for area in (studying, marking, regrading, authoring) for pattern in area.urlpatterns
]
