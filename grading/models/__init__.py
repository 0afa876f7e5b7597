from grading.models.grade import AuditEntry, Grade, Override
from grading.models.submission import HiddenCases, Submission
from grading.models.work import Attempt, Result, Variant

__all__ = [
    "Attempt",
    "AuditEntry",
    "Grade",
    "HiddenCases",
    "Override",
    "Result",
    "Submission",
    "Variant",
]
