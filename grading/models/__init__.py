from grading.models.authoring import TaskDraft
from grading.models.editor import CodeDraft, ExampleRun
from grading.models.feedback import *  # noqa: F403
from grading.models.regrade import *  # noqa: F403
from grading.models.finals import *  # noqa: F403
from grading.models.grade import AuditEntry, Grade, Override
from grading.models.submission import HiddenCases, Submission
from grading.models.token import ApiToken
from grading.models.work import Attempt, Result, Variant

__all__ = [
    "ApiToken",
    "Attempt",
    "AuditEntry",
    "CodeDraft",
    "ExampleRun",
    "Grade",
    "HiddenCases",
    "Override",
    "Result",
    "Submission",
    "TaskDraft",
    "Variant",
]
