"""Asks a teacher's generator, solution, judge and wrong solutions. Only plain data passes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from exercises.code.answers import close
from exercises.code.cases import CaseGroup, CaseSet
from exercises.code.diagnosis import as_forecast, write_behaviours
from exercises.code.task import Arguments, Case, Observation, write_signature
from exercises.messages import Text
from exercises.own.code.children import call_file, line_of_function, no_answer, program_of
from exercises.own.code.folder import GENERATOR, JUDGE, SOLUTION, Folder, WrittenGroup, edition_of
from exercises.own.problems import Problem
from exercises.quoting import quote
from sandbox import Limits, Outcome, Returned, Sandbox

MOST_GENERATED = 200
LONGEST_SHOWN_CALL = 2000
HELPER_LIMITS = Limits(cpu_seconds=5)

CASE_COUNT = Text("own-code.case-count", "`{function}` must give between 1 and {most} cases.")
NO_ANSWER = Text(
    "own-code.no-answer",
    "`{call}` returned `{answer}`, which no other answer can be compared with.",
)
NO_VERDICT = Text(
    "own-code.no-verdict", "`{call}` returned `{verdict}`. A judge returns `True` or `False`."
)
REJECTED = Text(
    "own-code.rejected", "The judge rejects the solution's own answer to `{call}`: `{answer}`."
)

# Runs in the generator's child. As text, the arguments keep their tuples and their integer keys.
_DRAW = """
def _draw_as_text(seed):
    import itertools, random, numpy
    random.seed("global " + seed)
    numpy.random.seed(random.getrandbits(32))
    cases = list(itertools.islice({function}(random.Random(seed)), {most} + 1))
    with numpy.printoptions(legacy="1.25"):
        return [repr(case if isinstance(case, tuple) else (case,)) for case in cases]
"""


class JudgeFailed(Problem):
    """An answer got no verdict, so there is no mark to give. Another try would end the same way."""


@dataclass(frozen=True, eq=False)
class SandboxedAuthor:
    """Every method raises `Problem` where the teacher's code is at fault."""

    folder: Folder
    limits: Limits
    wrong_files: Mapping[str, str]  # By the mistake's id.
    _solved: dict[int | None, tuple[Case, ...]] = field(default_factory=dict)

    @property
    def edition(self) -> str:
        return edition_of(self.folder.files)

    def draw(self, seed: str, sandbox: Sandbox) -> CaseSet:
        groups = self.folder.groups
        calls = [
            (*group.examples, *group.cases, *self._generate(group, f"{place}:{seed}", sandbox))
            for place, group in enumerate(groups)
        ]
        cases = self._solve([call for some in calls for call in some], sandbox)
        pairs = ((case.arguments, case.expected) for case in cases)
        behaviours = {
            id: tuple(map(as_forecast, self.rehearse(file, cases, sandbox)))
            for id, file in self.wrong_files.items()
        }
        drawn = tuple(
            CaseGroup(group.title, group.points, repr(list(islice(pairs, len(some)))))
            for group, some in zip(groups, calls, strict=True)
        )
        return CaseSet(drawn, write_behaviours(behaviours), self.edition)

    def examples(self, sandbox: Sandbox) -> tuple[Case, ...]:
        if None not in self._solved:
            self._solved[None] = self._solve(self.folder.examples, sandbox)
        return self._solved[None]

    def practice(self, round: int, hidden: CaseSet | None, sandbox: Sandbox) -> tuple[Case, ...]:
        """A generator with few cases to choose from repeats hidden ones, so those are left out."""
        visible = self.examples(sandbox) if round == 0 else ()
        if hidden is None:
            return visible
        if round not in self._solved:
            calls = [
                call
                for place, group in enumerate(self.folder.groups)
                for call in self._generate(group, f"{place}:practice, round {round}", sandbox)
                if len(repr(call)) <= LONGEST_SHOWN_CALL
            ]
            self._solved[round] = self._solve(calls, sandbox)
        secret = {repr(case.arguments) for case in hidden.cases}
        return (*visible, *(c for c in self._solved[round] if repr(c.arguments) not in secret))

    def shows(self, mistake: str, cases: Sequence[Case], sandbox: Sandbox) -> list[bool]:
        if mistake not in self.wrong_files:  # The task was edited after the score was given.
            return [True] * len(cases)
        return [not seen.right for seen in self.rehearse(self.wrong_files[mistake], cases, sandbox)]

    def rehearse(self, file: str, cases: Sequence[Case], sandbox: Sandbox) -> list[Observation]:
        outcomes = self._call(file, [case.arguments for case in cases], sandbox)
        return self.observe(cases, outcomes, sandbox)

    def observe(
        self, cases: Sequence[Case], outcomes: Sequence[Outcome], sandbox: Sandbox
    ) -> list[Observation]:
        pairs = list(zip(cases, outcomes, strict=True))
        asked = [
            (case.arguments, case.expected[0], outcome.value)
            for case, outcome in pairs
            if isinstance(outcome, Returned)
        ]
        verdicts = iter(self.verdicts(asked, sandbox))
        return [
            Observation(case, outcome, isinstance(outcome, Returned) and next(verdicts))
            for case, outcome in pairs
        ]

    def verdicts(self, asked: Sequence[Arguments], sandbox: Sandbox) -> list[bool]:
        """One for each (arguments, expected, answer)."""
        if not (self.folder.has_judge and asked):
            return [close(answer, expected, exact_integers=True) for _, expected, answer in asked]
        try:
            judge = program_of(self.folder, JUDGE)
            outcomes = call_file(judge, "judge", asked, HELPER_LIMITS, sandbox)
            return [self._verdict(*pair) for pair in zip(asked, outcomes, strict=True)]
        except Problem as problem:
            raise JudgeFailed(problem.message, problem.file, problem.line) from problem

    def write_call(self, arguments: Arguments) -> str:
        return write_signature(self.folder.signature.function, map(repr, arguments))

    def _verdict(self, asked: Arguments, outcome: Outcome) -> bool:
        if isinstance(outcome, Returned) and isinstance(outcome.value, bool):
            return outcome.value
        call = f"judge(…, answer={asked[-1]!r})"
        if not isinstance(outcome, Returned):
            raise no_answer(self.folder, JUDGE, "judge", call, outcome)
        said = NO_VERDICT(call=quote(call), verdict=quote(repr(outcome.value)))
        raise Problem(said, JUDGE, line_of_function(self.folder, JUDGE, "judge"))

    def _call(self, file: str, calls: Sequence[Arguments], sandbox: Sandbox) -> list[Outcome]:
        function = self.folder.signature.function
        return call_file(program_of(self.folder, file), function, calls, self.limits, sandbox)

    def _generate(self, group: WrittenGroup, seed: str, sandbox: Sandbox) -> list[Arguments]:
        if not (name := group.generator):
            return []
        folder, addition = self.folder, _DRAW.format(function=name, most=MOST_GENERATED)
        program = program_of(folder, GENERATOR, addition)
        [outcome] = call_file(program, name, [(seed,)], HELPER_LIMITS, sandbox, "_draw_as_text")
        if not isinstance(outcome, Returned):
            raise no_answer(folder, GENERATOR, name, f"{name}(rng)", outcome)
        texts, line = outcome.value, line_of_function(folder, GENERATOR, name)
        if not (isinstance(texts, list) and 0 < len(texts) <= MOST_GENERATED):
            raise Problem(CASE_COUNT(function=name, most=MOST_GENERATED), GENERATOR, line)
        return [folder.signature.arguments(text, text, GENERATOR, line) for text in map(str, texts)]

    def _solve(self, calls: Sequence[Arguments], sandbox: Sandbox) -> tuple[Case, ...]:
        outcomes = self._call(SOLUTION, calls, sandbox) if calls else []
        cases = tuple(self._case(*pair) for pair in zip(calls, outcomes, strict=True))
        for seen in self.observe(cases, outcomes, sandbox):
            if not seen.right:
                call, answer = quote(self.write_call(seen.case.arguments)), quote(repr(seen.answer))
                line = line_of_function(self.folder, JUDGE, "judge")
                raise Problem(REJECTED(call=call, answer=answer), JUDGE, line)
        return cases

    def _case(self, arguments: Arguments, outcome: Outcome) -> Case:
        folder, function = self.folder, self.folder.signature.function
        if not isinstance(outcome, Returned):
            raise no_answer(folder, SOLUTION, function, self.write_call(arguments), outcome)
        try:
            json.dumps(outcome.value, allow_nan=False)
        except ValueError as error:
            call, answer = quote(self.write_call(arguments)), quote(repr(outcome.value))
            line = line_of_function(folder, SOLUTION, function)
            raise Problem(NO_ANSWER(call=call, answer=answer), SOLUTION, line) from error
        return Case(arguments, [outcome.value])
