"""Asks a teacher's generator, solution, judge and wrong solutions. Only values pass."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from exercises.code.cases import CaseGroup, CaseSet
from exercises.code.diagnosis import as_forecast, write_behaviours
from exercises.code.task import Arguments, Case, Observation, close_to_expected, write_signature
from exercises.code.tolerance import at_their_scale, floats_in
from exercises.messages import Text
from exercises.own.code import noise
from exercises.own.code.children import call_file, line_of_function, no_answer, program_of
from exercises.own.code.folder import GENERATOR, JUDGE, SOLUTION, Folder, WrittenGroup, edition_of
from exercises.own.problems import Problem
from exercises.quoting import quote
from sandbox import Limits, Outcome, Returned, Sandbox, Value, plain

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
        calls = [
            (*group.examples, *group.cases, *self._generate(group, f"{place}:{seed}", sandbox))
            for place, group in enumerate(self.folder.groups)
        ]
        return self._case_set(calls, sandbox)

    def solve_again(self, cases: CaseSet, sandbox: Sandbox) -> CaseSet:
        """The same calls, with what the solution and the wrong ones answer today."""
        return self._case_set([[c.arguments for c in g.cases] for g in cases.groups], sandbox)

    def examples(self, sandbox: Sandbox) -> tuple[Case, ...]:
        if None not in self._solved:
            calls = [group.examples for group in self.folder.groups]
            self._solved[None] = tuple(chain(*self._solve(calls, sandbox)))
        return self._solved[None]

    def practice(self, round: int, hidden: CaseSet | None, sandbox: Sandbox) -> tuple[Case, ...]:
        """A generator with few cases to choose from repeats hidden ones, so those are left out."""
        visible = self.examples(sandbox) if round == 0 else ()
        if hidden is None:
            return visible
        if round not in self._solved:
            drawn = (
                self._generate(group, f"{place}:practice, round {round}", sandbox)
                for place, group in enumerate(self.folder.groups)
            )
            calls = [[c for c in some if len(repr(c)) <= LONGEST_SHOWN_CALL] for some in drawn]
            self._solved[round] = tuple(chain(*self._solve(calls, sandbox)))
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
        asked = [(case, outcome.typed) for case, outcome in pairs if isinstance(outcome, Returned)]
        verdicts = iter(self.verdicts(asked, sandbox))
        return [
            Observation(case, outcome, isinstance(outcome, Returned) and next(verdicts))
            for case, outcome in pairs
        ]

    def verdicts(self, answers: Sequence[tuple[Case, Value]], sandbox: Sandbox) -> list[bool]:
        if not (self.folder.has_judge and answers):
            return [close_to_expected(case, answer) for case, answer in answers]
        asked = [(case.arguments, case.expected[0], answer) for case, answer in answers]
        if not self.folder.settings.typed_judge:
            asked = [(arguments, plain(right), plain(answer)) for arguments, right, answer in asked]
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

    def _case_set(self, calls: Sequence[Sequence[Arguments]], sandbox: Sandbox) -> CaseSet:
        solved = self._solve(calls, sandbox)
        behaviours = {
            id: tuple(map(as_forecast, self.rehearse(file, list(chain(*solved)), sandbox)))
            for id, file in self.wrong_files.items()
        }
        groups = zip(self.folder.groups, solved, strict=True)
        stored = tuple(CaseGroup.of(group.title, group.points, cases) for group, cases in groups)
        return CaseSet(stored, write_behaviours(behaviours), self.edition)

    def _solve(self, groups: Sequence[Sequence[Arguments]], sandbox: Sandbox) -> list[list[Case]]:
        """The cases of each group, with the solution's answers and a tolerance for each."""
        calls, tolerance = list(chain(*groups)), self.folder.tolerance
        outcomes = self._call(SOLUTION, calls, sandbox) if calls else []
        answers = [self._answer(*pair) for pair in zip(calls, outcomes, strict=True)]
        noises = self._noise(calls, answers, sandbox)
        pairs = ((a, replace(tolerance, noise=n)) for a, n in zip(answers, noises, strict=True))
        scaled = chain(*at_their_scale([list(islice(pairs, len(group))) for group in groups]))
        cases = [Case(c, [a], t) for c, a, t in zip(calls, answers, scaled, strict=True)]
        for seen in self.observe(cases, outcomes, sandbox):
            if not seen.right:
                call = quote(self.write_call(seen.case.arguments))
                line = line_of_function(self.folder, JUDGE, "judge")
                raise Problem(REJECTED(call=call, answer=quote(seen.printed_answer)), JUDGE, line)
        in_turn = iter(cases)
        return [list(islice(in_turn, len(group))) for group in groups]

    def _answer(self, arguments: Arguments, outcome: Outcome) -> Value:
        folder, function = self.folder, self.folder.signature.function
        if not isinstance(outcome, Returned):
            raise no_answer(folder, SOLUTION, function, self.write_call(arguments), outcome)
        if not all(math.isfinite(number) for _, number in floats_in(outcome.typed)):
            call, answer = quote(self.write_call(arguments)), quote(repr(outcome.typed))
            line = line_of_function(folder, SOLUTION, function)
            raise Problem(NO_ANSWER(call=call, answer=answer), SOLUTION, line)
        return outcome.typed

    def _noise(
        self, calls: Sequence[Arguments], answers: Sequence[Value], sandbox: Sandbox
    ) -> list[float]:
        doubtful = [place for place, answer in enumerate(answers) if noise.is_in_doubt(answer)]
        function, noises = self.folder.signature.function, [0.0] * len(calls)
        if not doubtful:
            return noises
        program = program_of(self.folder, SOLUTION, noise.ROUNDING_ASIDE.format(function=function))
        probes = zip(*(noise.probes_of(calls[place]) for place in doubtful), strict=True)
        runs = [
            call_file(program, function, asked, self.limits, sandbox, "_rounding_aside")
            for asked in probes
        ]
        for place, *disturbed in zip(doubtful, *runs, strict=True):
            noises[place] = noise.noise_in(answers[place], disturbed)
        return noises
