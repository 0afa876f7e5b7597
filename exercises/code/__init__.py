"""Code tasks: a student's function is called in the sandbox, and its answers are judged here."""

from exercises.code.results import Counterexample, GroupResult, Outcome, Report

__all__ = ["Counterexample", "GroupResult", "Outcome", "Report"]
