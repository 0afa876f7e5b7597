from reports.urls import analysis, finals, personal

urlpatterns = [*analysis.urlpatterns, *finals.urlpatterns, *personal.urlpatterns]
