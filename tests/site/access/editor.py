from grading.models import Submission
from tests.site.access.roles import AUTHOR, MEMBERS

WHO_MAY = {"code-draft": MEMBERS, "example-run": MEMBERS, "hand-in-trial": AUTHOR}


def arguments(cast):
    student = cast["student"]
    knn = student.course.assignments.get(slug="knn")
    trial = student.attempts.create(assignment=knn, is_graded=False, number=1)
    Submission.objects.create(attempt=trial, filename="knn.py", content=b"pass")
    return {"slug": "knn", "attempt_id": trial.pk}
