from grading.urls import marking, regrading, studying

urlpatterns = [*studying.urlpatterns, *marking.urlpatterns, *regrading.urlpatterns]
