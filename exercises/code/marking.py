"""Scores a file. Points start at zero, and come only from answers judged outside the sandbox."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from exercises.code import counterexamples, feedback
from exercises.code.cases import CaseGroup, CaseSet
from exercises.code.diagnosis import diagnose
from exercises.code.results import Counterexample, GroupResult, Outcome, Report
from exercises.code.task import CodeTask, Observation
from sandbox import Crashed, NotRun, OverLimit, Program, Raised, Sandbox


def grade(
    task: CodeTask, cases: CaseSet, program: Program, sandbox: Sandbox, trial: bool = False
) -> Report:
    """A challenge scores a `trial` on its trial rows, and anything else on its final rows.

    Raises `SandboxFailure` or `SandboxUnavailable` where the fault is ours, and `JudgeFailed`
    where it is a teacher's.
    """
    if task.author and cases.edition != task.author.edition:
        raise ValueError("These cases were drawn for another edition of the task.")
    if task.held_back:
        return task.held_back.grade(task, cases, program, sandbox, trial)
    with sandbox.run(task.limits) as run:
        loading = run.load(program, task.function)
        if reasons := feedback.rejection(task, loading):
            return Report.rejecting(reasons, map(not_run, cases.groups))
        outcomes = run.call(cases.calls)
    observed = task.observe_all(cases.cases, outcomes, sandbox)

    in_turn = iter(observed)
    groups = tuple(_mark(group, list(islice(in_turn, len(group.cases)))) for group in cases.groups)
    score = Fraction(sum(group.earned for group in groups), sum(group.possible for group in groups))

    uncallable = feedback.on_parameters(task, loading, observed)
    mistakes = () if uncallable else diagnose(task, cases, observed)
    causes = [uncallable] if uncallable else [task.mistake(id).advice() for id in mistakes]
    return Report(
        score=score,
        groups=groups,
        mistakes=mistakes,
        feedback=(*causes, *feedback.on_running(observed), *feedback.on_loading(task, loading)),
        needs_explanation=score < 1 and not uncallable,
    )


def explain(
    task: CodeTask,
    program: Program,
    report: Report,
    sandbox: Sandbox,
    hidden: CaseSet | None = None,
) -> Counterexample | None:
    """A small call that shows the report's failure again, if one can be found.

    A teacher's task draws fresh cases only if it is told which `hidden` ones to keep clear of.
    """
    return counterexamples.explain(task.for_practice, program, report, sandbox, hidden)


def not_run(group: CaseGroup) -> GroupResult:
    return GroupResult(group.title, 0, group.points, 0, len(group.cases), Outcome.NOT_RUN)


def _mark(group: CaseGroup, observed: Sequence[Observation]) -> GroupResult:
    failures = [seen for seen in observed if not seen.right]
    return GroupResult(
        title=group.title,
        earned=0 if failures else group.points,
        possible=group.points,
        passed=len(observed) - len(failures),
        total=len(observed),
        outcome=outcome_of(failures),
    )


def outcome_of(failures: Sequence[Observation]) -> Outcome:
    kinds = {type(seen.outcome) for seen in failures}
    if not kinds:
        return Outcome.PASSED
    if OverLimit in kinds:
        return Outcome.LIMIT
    if Raised in kinds or Crashed in kinds:
        return Outcome.CRASHED
    return Outcome.NOT_RUN if kinds == {NotRun} else Outcome.WRONG
