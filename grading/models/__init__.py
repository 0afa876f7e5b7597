from grading.models.editor import CodeDraft, ExampleRun
from grading.models.grade import AuditEntry, Grade, Override
from grading.models.submission import HiddenCases, Submission
from grading.models.work import Attempt, Result, Variant

__all__ = [
    "Attempt",
    "AuditEntry",
    "CodeDraft",
    "ExampleRun",
    "Grade",
    "HiddenCases",
    "Override",
    "Result",
    "Submission",
    "Variant",
]
