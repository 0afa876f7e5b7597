"""What a code task is made of."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from random import Random
from textwrap import indent
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

import sandbox
from exercises.charts import Chart
from exercises.code import answers, pasted_tests, tasks
from exercises.code.tolerance import Tolerance
from exercises.messages import Message, Text

if TYPE_CHECKING:
    from exercises.code.cases import CaseSet
    from exercises.code.results import Report

TASK_SLUGS = tuple(
    module.name.replace("_", "-") for module in iter_modules(tasks.__path__) if module.ispkg
)

# A plain right solution needs a few milliseconds for all its cases.
USUAL_LIMITS = sandbox.Limits(cpu_seconds=2)

LIBRARIES = Text("code.libraries", "You may use the standard library, numpy and pandas.")

Arguments: TypeAlias = tuple[Any, ...]


@dataclass(frozen=True)
class Case:
    """A built-in task expects plain values, and a teacher's what its solution returned."""

    arguments: Arguments
    expected: list[Any]
    tolerance: Tolerance | None = None  # Set for a teacher's task.

    def reads(self, outcome: sandbox.Returned) -> sandbox.Value:
        """The form of an answer that is compared with `expected`."""
        return outcome.typed if self.tolerance else outcome.value

    def is_close(self, answer: sandbox.Value, admissible: Sequence[sandbox.Value]) -> bool:
        return answers.close_to_any(answer, admissible, self.tolerance or answers.USUAL)


class Observation(NamedTuple):
    """What a submission did with one case."""

    case: Case
    outcome: sandbox.Outcome
    right: bool

    @property
    def returned(self) -> bool:
        return isinstance(self.outcome, sandbox.Returned)

    @property
    def answer(self) -> sandbox.Plain:
        return self.outcome.value if isinstance(self.outcome, sandbox.Returned) else None

    @property
    def printed_answer(self) -> str:
        """The answer as Python prints it."""
        return repr(self.outcome.typed if isinstance(self.outcome, sandbox.Returned) else None)


@dataclass(frozen=True)
class Group:
    """Hidden cases on one theme. Its points need all of them, so that guessing earns nothing.

    `corners` are tiny and degenerate calls. Every seed has them, as chance would miss some.
    """

    title: Callable[[], Message]
    points: int
    draw: Callable[[Random], Iterable[Arguments]]
    corners: Callable[[], Iterable[Arguments]] = tuple


Telltale: TypeAlias = Callable[[Sequence[Observation]], Sequence[Observation]]
# Takes a call's arguments and gives the answers that a mistake allows, or None for any at all.
Misreading: TypeAlias = Callable[..., Collection[Any] | None]


@dataclass(frozen=True)
class Mistake:
    """A known mistake. Its wrong solution is the file of the same name in the task's `wrong/`.

    A submission makes the mistake if it answers as that solution does. Where tie habits or details
    would change those answers, `misreadings` give them all. A mistake that shows in crashes or
    malformed answers has a `telltale`, which picks out the failures that it accounts for.
    """

    id: str
    title: Callable[[], Message]
    advice: Callable[[], Message]
    telltale: Telltale | None = None
    misreadings: tuple[Misreading, ...] = ()


@dataclass(frozen=True)
class Example:
    call: str
    expected: str


class HeldBack(Protocol):
    """How a challenge draws and marks its hidden cases. Its groups serve only to explain."""

    def draw(self, seed: str) -> "CaseSet": ...

    def grade(
        self,
        task: "CodeTask",
        cases: "CaseSet",
        program: sandbox.Program,
        sandbox: sandbox.Sandbox,
        trial: bool,
    ) -> "Report": ...


class Author(Protocol):
    """A teacher's code. It runs only in the sandbox, so it is asked about many cases at once."""

    @property
    def edition(self) -> str: ...

    def draw(self, seed: str, sandbox: sandbox.Sandbox) -> "CaseSet": ...

    def solve_again(self, cases: "CaseSet", sandbox: sandbox.Sandbox) -> "CaseSet": ...

    def examples(self, sandbox: sandbox.Sandbox) -> tuple[Case, ...]: ...

    def practice(
        self, round: int, hidden: "CaseSet | None", sandbox: sandbox.Sandbox
    ) -> tuple[Case, ...]: ...

    def shows(
        self, mistake: str, cases: Sequence[Case], sandbox: sandbox.Sandbox
    ) -> list[bool]: ...

    def observe(
        self, cases: Sequence[Case], outcomes: Sequence[sandbox.Outcome], sandbox: sandbox.Sandbox
    ) -> list[Observation]: ...


def close_to_expected(case: Case, answer: sandbox.Value) -> bool:
    return case.is_close(answer, case.expected)


def asserting_expected(case: Case) -> str:
    return pasted_tests.assertion(case.expected, case.tolerance or answers.USUAL)


@dataclass(frozen=True, eq=False)
class CodeTask:
    """`admissible` lists the right answers. Where they are too many, it gives one for show, and
    the task brings its own `accepts` and `assertion`.
    """

    slug: str
    title: Message
    statement: tuple[Message, ...]
    function: str
    parameters: tuple[str, ...]
    example_arguments: tuple[Arguments, ...]
    groups: tuple[Group, ...]
    mistakes: tuple[Mistake, ...]
    admissible: Callable[..., list[Any]]  # Takes the function's own arguments, as do the next two.
    size: Callable[..., tuple[int, ...]]  # Orders calls by the work that they are on paper.
    simpler: Callable[..., Iterable[Arguments]]  # Smaller calls that are still fair to ask.
    work_out: Callable[[Observation], Iterable[Message]]  # A tutor's account of a failed call.
    accepts: Callable[[Case, sandbox.Plain], bool] = close_to_expected
    assertion: Callable[[Case], str] = asserting_expected
    picture: Callable[..., Chart | None] = lambda *arguments: None
    limits: sandbox.Limits = USUAL_LIMITS
    most_trials: int = 0  # Only a challenge has trials: submissions that earn feedback, not marks.
    held_back: HeldBack | None = None
    given_starter: str | None = None  # In place of the `starter.py` in the task's package.
    given_solution: str | None = None  # Likewise for `solution.py`.
    # A teacher's task has these in place of `admissible`, `accepts` and its groups' `draw`.
    author: Author | None = None
    example_answers: tuple[str, ...] = ()
    past_mistakes: Mapping[str, Message] = field(default_factory=dict)

    @property
    def libraries(self) -> Message:
        return LIBRARIES()

    @property
    def signature(self) -> str:
        return write_signature(self.function, self.parameters)

    @cached_property
    def for_practice(self) -> "CodeTask":
        """The task with only such cases as a student may be shown."""
        return replace(self, held_back=None) if self.held_back else self

    @cached_property
    def starter(self) -> str:
        if self.given_starter is not None:
            return self.given_starter
        return files(_package(self.slug)).joinpath("starter.py").read_text(encoding="utf-8")

    @cached_property
    def starter_digest(self) -> str:
        return sandbox.digest_of([self.starter])

    @cached_property
    def solution(self) -> str:
        if self.given_solution is not None:
            return self.given_solution
        return files(_package(self.slug)).joinpath("solution.py").read_text(encoding="utf-8")

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        calls = self.example_arguments
        shown = self.example_answers or [
            " or ".join(map(for_show, self.admissible(*call))) for call in calls
        ]
        return tuple(map(Example, map(self.write_call, calls), shown))

    def example_cases(self, sandbox: sandbox.Sandbox) -> tuple[Case, ...]:
        if self.author:
            return self.author.examples(sandbox)
        return tuple(map(self.case, self.example_arguments))

    def mistake(self, id: str) -> Mistake:
        return {mistake.id: mistake for mistake in self.mistakes}[id]

    def mistake_title(self, id: str) -> Message:
        return self.past_mistakes.get(id) or self.mistake(id).title()

    def wrong_solution(self, id: str) -> Callable[..., Any]:
        module = import_module(f"{_package(self.slug)}.wrong.{id.replace('-', '_')}")
        solution: Callable[..., Any] = getattr(module, self.function)
        return solution

    def case(self, arguments: Arguments) -> Case:
        return Case(arguments, self.admissible(*arguments))

    def observe(self, case: Case, outcome: sandbox.Outcome) -> Observation:
        right = isinstance(outcome, sandbox.Returned) and self.accepts(case, outcome.value)
        return Observation(case, outcome, right)

    def observe_all(
        self, cases: Sequence[Case], outcomes: Sequence[sandbox.Outcome], sandbox: sandbox.Sandbox
    ) -> list[Observation]:
        if self.author:
            return self.author.observe(cases, outcomes, sandbox)
        return [self.observe(*pair) for pair in zip(cases, outcomes, strict=True)]

    @property
    def test_name(self) -> str:
        return f"test_{self.function}"

    def write_test(self, calls: Sequence[Case]) -> str:
        """A test of the last call, to paste below the function. Empty if none can be written."""
        if not (assertion := self.assertion(calls[-1])):
            return ""
        *earlier, last = (self.write_call(case.arguments) for case in calls)
        body = "\n".join([*earlier, f"answer = {last}", assertion])
        name = self.test_name
        return (
            f'def {name}():\n{indent(body, "    ")}\n\n\nif __name__ == "__main__":\n    {name}()\n'
        )

    def write_call(self, arguments: Arguments) -> str:
        return write_signature(self.function, map(repr, arguments))


def write_signature(function: str, parameters: Iterable[str]) -> str:
    return f"{function}({', '.join(parameters)})"


def for_show(answer: object) -> str:
    return re.sub(r"(\.\d{6})\d+\b", r"\1…", repr(answer))


def get_task(slug: str) -> CodeTask:
    """Import one task. That also makes its stored messages ready to be worded."""
    if slug not in TASK_SLUGS:
        raise KeyError(f"There is no code task called {slug!r}.")
    task: CodeTask = import_module(_package(slug)).TASK
    return task


def _package(slug: str) -> str:
    return f"exercises.code.tasks.{slug.replace('-', '_')}"
