"""What marking a file produces. All of it can be stored, and shown to the student."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from exercises.code.comparison import Comparison
from exercises.messages import Message, Text


class Outcome(StrEnum):
    """How a group of cases went. A failure of ours is none of these: it is raised."""

    PASSED = "passed"
    WRONG = "wrong"
    CRASHED = "crashed"
    LIMIT = "limit"
    NOT_RUN = "not-run"

    @property
    def wording(self) -> Message:
        return _OUTCOMES[self]()


_OUTCOMES = {
    Outcome.PASSED: Text("code.outcome.passed", "Passed"),
    Outcome.WRONG: Text("code.outcome.wrong", "Wrong answer"),
    Outcome.CRASHED: Text("code.outcome.crashed", "Crashed"),
    Outcome.LIMIT: Text("code.outcome.limit", "Over a limit"),
    Outcome.NOT_RUN: Text("code.outcome.not-run", "Not run"),
}


@dataclass(frozen=True)
class GroupResult:
    title: Message
    earned: int
    possible: int
    passed: int
    total: int
    outcome: Outcome


@dataclass(frozen=True)
class Report:
    score: Fraction
    groups: tuple[GroupResult, ...]
    mistakes: tuple[str, ...]
    feedback: tuple[Message, ...]
    needs_explanation: bool
    comparison: Comparison | None = None  # For a challenge, if every row was given a class.


@dataclass(frozen=True)
class Counterexample:
    """A small call that the submission gets wrong, worked out as on paper."""

    arguments: list[Any]
    call: str
    expected: list[Any]
    got: Any
    got_text: str
    prints: str
    test: str
    explanation: tuple[Message, ...]
