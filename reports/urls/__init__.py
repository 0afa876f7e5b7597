from reports.urls import analysis, finals

urlpatterns = [*analysis.urlpatterns, *finals.urlpatterns]
