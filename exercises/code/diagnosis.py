"""Names a submission's mistakes from what it did. Its source is never looked at."""

import json
import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from io import StringIO
from typing import Any

from exercises.code.cases import CaseSet
from exercises.code.task import Case, CodeTask, Misreading, Mistake, Observation, Telltale
from exercises.messages import Text
from sandbox import NotRun, Outcome, Raised, Returned, decode, encode

# Short of 1, because rounding can make or break a tie under a wrong method.
LEAST_LIKENESS = 0.95
# Fewer shared failures than this could be chance.
LEAST_EVIDENCE = 4

NO_RETURN = Text("code.no-return", "Nothing is returned")
RETURN_IT = Text(
    "code.no-return.advice",
    "Your function returns nothing. Hand the answer back with `return`: printing it is not enough.",
)


@dataclass(frozen=True)
class Forecast:
    """What a mistake can answer on one case, and whether all of that is wrong."""

    answers: list[Any]
    fails: bool
    raises: str | None = None

    def foretells(self, seen: Observation) -> bool:
        if not isinstance(seen.outcome, Returned):
            return _instead_of_an_answer(seen.outcome) == self.raises
        return seen.case.is_close(seen.case.reads(seen.outcome), self.answers)


Behaviour = tuple[Forecast | None, ...]


def diagnose(task: CodeTask, cases: CaseSet, observed: Sequence[Observation]) -> tuple[str, ...]:
    """The ids of the known mistakes that account for the failures, if any do."""
    open_cases = [i for i, seen in enumerate(observed) if not isinstance(seen.outcome, NotRun)]
    if all(observed[i].right for i in open_cases):
        return ()
    drawn = [i for i in open_cases if not cases.is_corner[i]]
    open_cases = open_cases if all(observed[i].right for i in drawn) else drawn
    if alike := _most_alike(task, cases, observed, open_cases):
        return alike
    ran = [observed[i] for i in open_cases]
    named: tuple[str, ...] = ()
    for mistake in task.mistakes:
        if mistake.telltale and (explained := {id(seen) for seen in mistake.telltale(ran)}):
            named += (mistake.id,)
            open_cases = [i for i in open_cases if id(observed[i]) not in explained]
    # A second mistake may show in the cases that the first leaves alone.
    return named + _most_alike(task, cases, observed, open_cases) if named else ()


def raises(*phrases: str) -> Telltale:
    """A telltale for a mistake that Python or numpy reports in one of these phrases."""

    def telltale(observed: Sequence[Observation]) -> list[Observation]:
        return [
            seen
            for seen in observed
            if isinstance(seen.outcome, Raised)
            and any(phrase in seen.outcome.message for phrase in phrases)
        ]

    return telltale


def no_return(advice: Text = RETURN_IT) -> Mistake:
    """The mistake that every task knows. Its `advice` may say what to return."""
    return Mistake("no-return", NO_RETURN, advice, _returns_nothing)


def _returns_nothing(observed: Sequence[Observation]) -> Sequence[Observation]:
    returned = [seen for seen in observed if seen.returned]
    return returned if all(seen.answer is None for seen in returned) else ()


def rehearse(task: CodeTask, solution: Callable[..., Any], case: Case) -> Observation:
    """Run one of the task's own solutions in this process. Never for an uploaded one."""
    outcome: Outcome
    arguments = marshal.loads(marshal.dumps(case.arguments))  # Many times quicker than deepcopy.
    try:
        with redirect_stdout(StringIO()):
            answer = _as_sent(solution(*arguments))
        outcome = Returned(answer, typed=answer)
    except Exception as error:  # Wrong solutions are meant to crash.
        outcome = Raised(type(error).__name__, str(error), None)
    return task.observe(case, outcome)


def _as_sent(answer: object) -> Any:
    """As it would leave the sandbox: tuples as lists, and numpy's values as Python's."""
    return answer if type(answer) is str else json.loads(json.dumps(answer, default=_built_in))


def _built_in(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Iterable) else float(value)


def _most_alike(
    task: CodeTask, cases: CaseSet, observed: Sequence[Observation], indexes: list[int]
) -> tuple[str, ...]:
    # A teacher may have written just one case for a mistake.
    evidence = 1 if task.author else LEAST_EVIDENCE
    likeness, id = max(
        (
            (_likeness(observed, known, indexes, evidence), id)
            for id, known in _behaviours(task, cases)
        ),
        default=(0.0, ""),
    )
    return (id,) if likeness >= LEAST_LIKENESS else ()


def _likeness(
    observed: Sequence[Observation], known: Behaviour, indexes: list[int], evidence: int
) -> float:
    """Of the cases that the submission fails or the mistake must, the share where they agree."""
    agreements = [
        forecast.foretells(seen)
        for seen, forecast in ((observed[i], known[i]) for i in indexes)
        if forecast and (forecast.fails or not seen.right)
    ]
    return sum(agreements) / len(agreements) if sum(agreements) >= evidence else 0.0


def write_behaviours(behaviours: dict[str, Behaviour]) -> str:
    """As text, because a wrong answer may be NaN, which stored JSON cannot hold."""
    fields = {
        id: [each and [each.answers, each.fails, each.raises] for each in known]
        for id, known in behaviours.items()
    }
    return json.dumps(encode(fields))


def _read_behaviours(written: str) -> tuple[tuple[str, Behaviour], ...]:
    return tuple(
        (id, tuple(fields and Forecast(*fields) for fields in known))
        for id, known in decode(json.loads(written)).items()
    )


@lru_cache(maxsize=64)
def _behaviours(task: CodeTask, cases: CaseSet) -> tuple[tuple[str, Behaviour], ...]:
    if task.author:
        return _read_behaviours(cases.behaviours)
    return tuple((m.id, known) for m in task.mistakes for known in _ways_of(task, m, cases.cases))


def _ways_of(task: CodeTask, mistake: Mistake, cases: Sequence[Case]) -> Iterator[Behaviour]:
    for misreading in mistake.misreadings:
        yield tuple(_forecast(task, misreading, case) for case in cases)
    if not mistake.misreadings and not mistake.telltale:
        solution = task.wrong_solution(mistake.id)
        yield tuple(as_forecast(rehearse(task, solution, case)) for case in cases)


def as_forecast(seen: Observation) -> Forecast | None:
    if isinstance(seen.outcome, NotRun):
        return None
    if not isinstance(seen.outcome, Returned):
        return Forecast([], fails=True, raises=_instead_of_an_answer(seen.outcome))
    return Forecast([seen.case.reads(seen.outcome)], fails=not seen.right)


def _instead_of_an_answer(outcome: Outcome) -> str:
    return outcome.exception if isinstance(outcome, Raised) else type(outcome).__name__


def _forecast(task: CodeTask, misreading: Misreading, case: Case) -> Forecast | None:
    answers = misreading(*case.arguments)
    if answers is None:
        return None
    return Forecast(list(answers), fails=not any(task.accepts(case, each) for each in answers))
