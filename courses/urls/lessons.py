from django.urls import path

from courses.views import lesson_editor, lessons, material, questions

COURSE = "courses/<int:course_id>"
LESSON = f"{COURSE}/lessons/<slug:slug>"
EXERCISE = f"{COURSE}/material/exercises/<slug:slug>"

urlpatterns = [
    path(f"{LESSON}/", lessons.lesson, name="lesson"),
    path(f"{LESSON}/<slug:language>/edit/", lesson_editor.edit, name="edit-lesson"),
    path(f"{LESSON}/<slug:language>/save/", lesson_editor.autosave, name="save-lesson"),
    path(f"{LESSON}/<slug:language>/draft/", lesson_editor.draft, name="lesson-draft"),
    path(f"{LESSON}/images/", lesson_editor.upload, name="upload-image"),
    path(f"{LESSON}/shift/", material.shift_lesson, name="shift-lesson"),
    path(f"{LESSON}/remove/", material.remove_lesson, name="remove-lesson"),
    path(f"{LESSON}/<str:name>", lessons.image, name="lesson-image"),
    path(f"{COURSE}/material/", material.material, name="material"),
    path(f"{COURSE}/material/new/<slug:kind>/", questions.new, name="new-question"),
    path(f"{EXERCISE}/move/", material.move_exercise, name="move-exercise"),
    path(f"{EXERCISE}/publish/", material.publish_exercise, name="publish-exercise"),
    path(f"{EXERCISE}/questions/", questions.overview, name="questions"),
    path(f"{EXERCISE}/questions/<int:number>/", questions.edit, name="edit-question"),
    path("figures/<slug:slug>/", lessons.figure, name="figure"),
]
