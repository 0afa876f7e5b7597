"""Code tasks: a student's function is called in the sandbox, and its answers are judged here."""

from exercises.code.cases import CaseSet, draw_cases
from exercises.code.comparison import Comparison
from exercises.code.marking import explain, grade
from exercises.code.results import Counterexample, GroupResult, Outcome, Report
from exercises.code.task import TASK_SLUGS, CodeTask, Example, get_task
from exercises.code.uploads import MAX_UPLOAD_BYTES, UploadRefused, check_upload

__all__ = [
    "MAX_UPLOAD_BYTES",
    "TASK_SLUGS",
    "CaseSet",
    "CodeTask",
    "Comparison",
    "Counterexample",
    "Example",
    "GroupResult",
    "Outcome",
    "Report",
    "UploadRefused",
    "check_upload",
    "draw_cases",
    "explain",
    "get_task",
    "grade",
]
