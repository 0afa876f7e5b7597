from grading.models.submission import HiddenCases, Submission
from grading.models.work import Attempt, Result, Variant

__all__ = ["Attempt", "HiddenCases", "Result", "Submission", "Variant"]
