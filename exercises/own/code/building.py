"""Makes a `CodeTask` of a folder, so that it is marked and shown as a built-in one is."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NoReturn

from exercises.code.feedback import on_answer
from exercises.code.task import CodeTask, Group, Mistake, Observation, asserting_expected
from exercises.messages import Message, Text
from exercises.own.code.author import SandboxedAuthor
from exercises.own.code.folder import SOLUTION, STARTER, Folder, wrong_file
from exercises.own.code.settings import MistakeSettings, Words
from exercises.own.code.wording import in_languages
from exercises.quoting import quote
from sandbox import Limits

EXPECTED = Text("own-code.expected", "The right answer is `{answer}`.")
ONE_EXPECTED = Text("own-code.one-expected", "One right answer is `{answer}`.")


def build(
    slug: str, folder: Folder, example_answers: Sequence[str], titles: Mapping[str, Words]
) -> CodeTask:
    """`titles` are those of all the mistakes that the task has ever been published with."""
    known = {mistake_id(each, titles): each for each in folder.settings.mistakes}
    limits = Limits(cpu_seconds=folder.settings.seconds)
    wrong_files = {id: wrong_file(each.name) for id, each in known.items()}
    return CodeTask(
        slug=slug,
        title=in_languages(folder.titles),
        statement=(in_languages(folder.statements),),
        function=folder.signature.function,
        parameters=folder.signature.parameters,
        example_arguments=folder.examples,
        groups=tuple(
            Group(partial(_same, group.title), group.points, _not_here) for group in folder.groups
        ),
        mistakes=tuple(
            Mistake(id, partial(in_languages, each.title), partial(in_languages, each.advice))
            for id, each in known.items()
        ),
        admissible=_not_here,
        accepts=_not_here,
        size=lambda *arguments: (len(repr(arguments)),),
        # Only the teacher knows which smaller calls are still fair to ask.
        simpler=lambda *arguments: (),
        work_out=partial(_work_out, ONE_EXPECTED if folder.has_judge else EXPECTED),
        assertion=(lambda case: "") if folder.has_judge else asserting_expected,
        limits=limits,
        given_starter=folder.files[STARTER],
        given_solution=folder.files[SOLUTION],
        author=SandboxedAuthor(folder, limits, wrong_files),
        example_answers=tuple(example_answers) or ("…",) * len(folder.examples),
        past_mistakes={id: in_languages(title) for id, title in titles.items()},
    )


def mistake_id(mistake: MistakeSettings, titles: Mapping[str, Words]) -> str:
    """Results name a mistake by id, so one that is retitled gets a new id, and they keep theirs."""
    ids = [mistake.name, *(f"{mistake.name}.{number}" for number in range(2, len(titles) + 2))]
    return next(id for id in ids if titles.get(id, mistake.title) == mistake.title)


def _same(message: Message) -> Message:
    return message


def _not_here(*arguments: object) -> NoReturn:
    raise RuntimeError("A teacher's code runs only in the sandbox: ask the task's `author`.")


def _work_out(expected: Text, seen: Observation) -> Iterator[Message]:
    yield expected(answer=quote(repr(seen.case.expected[0])))
    yield from on_answer(seen)
