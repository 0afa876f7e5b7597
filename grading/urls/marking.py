from django.urls import path

from grading.views import audit, feedback, marking, overrides

COURSE = "courses/<int:course_id>"
ATTEMPT = "attempts/<int:attempt_id>"

urlpatterns = [
    path(f"{COURSE}/marking/", marking.queue, name="marking-queue"),
    path(f"{COURSE}/marking/<slug:slug>/", marking.start, name="start-marking"),
    path(f"{ATTEMPT}/mark/", marking.mark, name="mark-answer"),
    path(f"{ATTEMPT}/skip/", marking.skip, name="skip-answer"),
    path(f"{ATTEMPT}/comment/", feedback.comment, name="comment-on-code"),
    path("comments/<int:comment_id>/remove/", feedback.remove_comment, name="remove-comment"),
    path(f"{ATTEMPT}/question/", feedback.ask, name="question-mark"),
    path("questions/<int:question_id>/answer/", feedback.answer, name="answer-question"),
    path(f"{COURSE}/questions/", feedback.question_list, name="mark-questions"),
    path(f"{COURSE}/overrides/<int:student_id>/<slug:slug>/", overrides.override, name="override"),
    path(f"{COURSE}/audit-log/", audit.audit_log, name="audit-log"),
]
