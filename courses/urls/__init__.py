from courses.urls import assignments, folders, lessons, people, tables

urlpatterns = [
    pattern
    for area in (people, lessons, assignments, tables, folders)
    for pattern in area.urlpatterns
]
