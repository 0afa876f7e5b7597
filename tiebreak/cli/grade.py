"""`tiebreak grade`: mark files against a code task, with no database."""

import json
import os
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from textwrap import fill, indent

import click

from exercises import code
from exercises.messages import Message
from exercises.quoting import printable
from sandbox import Program, Sandbox, SandboxFailure, SandboxUnavailable

SEED_VARIABLE = "TIEBREAK_HIDDEN_SEED"
PUBLIC_SEED = "public"
TRIES = 3
FULL_MARKS, MARKS_LOST, NOT_GRADED = 0, 1, 2


@dataclass(frozen=True)
class Graded:
    report: code.Report
    counterexample: code.Counterexample | None = None


@dataclass(frozen=True)
class NotGraded:
    """The file could not be read, or the fault was ours. Neither is a score of zero."""

    reason: str


@click.command()
@click.argument("slug", metavar="TASK", type=click.Choice(code.TASK_SLUGS))
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="JSON is one object per line.",
)
@click.pass_context
def grade(context: click.Context, slug: str, files: tuple[str, ...], output: str) -> None:
    """Mark Python files against a code task, such as knn.

    The cases are drawn from the secret in TIEBREAK_HIDDEN_SEED, or are public without it. Exits
    with 0 if every file earns full marks, 1 if not, and 2 if a file could not be graded.
    """
    seed = os.environ.get(SEED_VARIABLE)
    if not seed:
        click.echo(
            f"Using public cases. Set {SEED_VARIABLE} to a secret for hidden ones.", err=True
        )
    status = FULL_MARKS
    try:
        with Sandbox() as sandbox:
            sandbox.start()  # It gets ready while the cases are drawn.
            task = code.get_task(slug)
            cases = code.draw_cases(task, seed or PUBLIC_SEED)
            for file in files:
                result = _grade_file(task, cases, Path(file), sandbox)
                if output == "json":
                    click.echo(json.dumps(_as_json(file, result, public=not seed)))
                else:
                    click.echo(_as_text(task, file, result))
                status = max(status, _status(result))
    except SandboxUnavailable as error:
        click.echo(f"Nothing can be graded on this machine: {error}", err=True)
        status = NOT_GRADED
    context.exit(status)


def _grade_file(
    task: code.CodeTask, cases: code.CaseSet, path: Path, sandbox: Sandbox
) -> Graded | NotGraded:
    try:
        with path.open("rb") as file:
            program = Program(path.name, file.read(code.MAX_UPLOAD_BYTES + 1))
        code.check_upload(program.filename, program.content)
    except OSError as error:
        return NotGraded(f"The file cannot be read: {error.strerror}.")
    except code.UploadRefused as refusal:
        return Graded(code.Report(Fraction(0), (), (), (refusal.message,), False))
    for _ in range(TRIES):
        try:
            report = code.grade(task, cases, program, sandbox)
        except SandboxFailure as error:
            reason = f"The sandbox failed, through no fault of this file: {error}"
        else:
            return Graded(report, _explain(task, program, report, sandbox))
    return NotGraded(reason)


def _explain(
    task: code.CodeTask, program: Program, report: code.Report, sandbox: Sandbox
) -> code.Counterexample | None:
    try:
        return code.explain(task, program, report, sandbox)
    except SandboxFailure as error:  # The score stands without it.
        click.echo(f"No counterexample could be looked for: {error}", err=True)
        return None


def _status(result: Graded | NotGraded) -> int:
    if isinstance(result, NotGraded):
        return NOT_GRADED
    return FULL_MARKS if result.report.score == 1 else MARKS_LOST


def _as_json(file: str, result: Graded | NotGraded, public: bool) -> dict[str, object]:
    blank: dict[str, object] = {"file": file, "score": None, "mistakes": [], "counterexample": None}
    if isinstance(result, NotGraded):
        return {**blank, "error": result.reason}
    report, found = result.report, result.counterexample
    return {
        **blank,
        "score": float(report.score),
        "mistakes": report.mistakes,
        "counterexample": found and {**vars(found), "explanation": _worded(found.explanation)},
        "groups": [{**vars(group), "title": group.title.render()} for group in report.groups],
        "feedback": _worded(report.feedback),
        "cases": "public" if public else "hidden",
    }


def _as_text(task: code.CodeTask, file: str, result: Graded | NotGraded) -> str:
    name = click.style(printable(file), bold=True)
    if isinstance(result, NotGraded):
        return f"{name}: not graded. {result.reason}\n"
    report = result.report
    sections = [
        "\n".join(map(_group_line, report.groups)),
        "\n".join(f"Mistake: {task.mistake_title(id).render()}" for id in report.mistakes),
        *map(_wrapped, _worded(report.feedback)),
        _counterexample_text(result.counterexample) if result.counterexample else "",
    ]
    body = indent("\n\n".join(filter(None, sections)), "  ")
    return f"{name}: {float(report.score * 100):.3g} %\n{body}\n"


def _group_line(group: code.GroupResult) -> str:
    colour = "green" if group.outcome is code.Outcome.PASSED else "red"
    outcome = click.style(group.outcome.wording.render(), fg=colour)
    return (
        f"{group.title.render():<40} {group.earned}/{group.possible} points  "
        f"{group.passed:>2}/{group.total} cases  {outcome}"
    )


def _counterexample_text(found: code.Counterexample) -> str:
    lines = [found.call, "", *map(_wrapped, _worded(found.explanation))]
    if found.prints.strip():
        lines += ["", "It printed:", indent(found.prints.rstrip(), "| ")]
    return "Try this call:\n" + indent("\n".join(lines), "  ")


def _worded(messages: tuple[Message, ...]) -> list[str]:
    return [message.render() for message in messages]


def _wrapped(paragraph: str) -> str:
    return fill(paragraph, width=96, break_on_hyphens=False)
