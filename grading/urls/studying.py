from django.urls import path

from grading.views import attempts, by_hand, code, course, editor

EXERCISE = "courses/<int:course_id>/exercises/<slug:slug>"

urlpatterns = [
    path("courses/<int:course_id>/", course.course, name="course"),
    path(f"{EXERCISE}/", course.exercise, name="exercise"),
    path(f"{EXERCISE}/starter/", code.starter, name="starter"),
    path(f"{EXERCISE}/draft/", editor.draft, name="code-draft"),
    path(f"{EXERCISE}/run/", editor.example_run, name="example-run"),
    path(f"{EXERCISE}/variants/<slug:purpose>/", by_hand.open_variant, name="open-variant"),
    path("variants/<int:variant_id>/", by_hand.variant, name="variant"),
    path("variants/<int:variant_id>/draft/", by_hand.draft, name="draft"),
    path("variants/<int:variant_id>/hint/", by_hand.hint, name="hint"),
    path("attempts/<int:attempt_id>/", attempts.attempt, name="attempt"),
    path("attempts/<int:attempt_id>/result/", attempts.result, name="result"),
    path("attempts/<int:attempt_id>/file/", attempts.download, name="download"),
    path("attempts/<int:attempt_id>/hand-in/", attempts.hand_in, name="hand-in-trial"),
    path("attempts/<int:attempt_id>/grade-again/", attempts.grade_again, name="grade-again"),
]
