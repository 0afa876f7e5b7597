from courses.urls import assignments, lessons, people

urlpatterns = [*people.urlpatterns, *lessons.urlpatterns, *assignments.urlpatterns]
