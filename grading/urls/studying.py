from django.urls import path

from courses.throttling import rates
from courses.throttling.pacing import paced, run_or_upload
from grading.views import attempts, by_hand, code, course, editor

EXERCISE = "courses/<int:course_id>/exercises/<slug:slug>"

urlpatterns = [
    path("courses/<int:course_id>/", course.course, name="course"),
    path(f"{EXERCISE}/", paced(course.exercise, run_or_upload), name="exercise"),
    path(f"{EXERCISE}/starter/", code.starter, name="starter"),
    path(f"{EXERCISE}/draft/", paced(editor.draft, rates.DRAFTS), name="code-draft"),
    path(f"{EXERCISE}/run/", editor.example_run, name="example-run"),
    path(
        f"{EXERCISE}/variants/<slug:purpose>/",
        paced(by_hand.open_variant, rates.VARIANTS),
        name="open-variant",
    ),
    path("variants/<int:variant_id>/", paced(by_hand.variant, rates.ANSWERS), name="variant"),
    path("variants/<int:variant_id>/draft/", paced(by_hand.draft, rates.DRAFTS), name="draft"),
    path("variants/<int:variant_id>/hint/", paced(by_hand.hint, rates.ANSWERS), name="hint"),
    path("attempts/<int:attempt_id>/", attempts.attempt, name="attempt"),
    path("attempts/<int:attempt_id>/result/", attempts.result, name="result"),
    path("attempts/<int:attempt_id>/file/", attempts.download, name="download"),
    path(
        "attempts/<int:attempt_id>/hand-in/",
        paced(attempts.hand_in, rates.UPLOADS),
        name="hand-in-trial",
    ),
    path("attempts/<int:attempt_id>/grade-again/", attempts.grade_again, name="grade-again"),
]
