"""The hidden cases of one assignment, drawn once from a secret seed."""

from ast import literal_eval
from dataclasses import dataclass
from functools import cached_property
from random import Random

from exercises.code.task import Case, CodeTask, Group
from exercises.messages import Message
from sandbox import Calls, Sandbox


@dataclass(frozen=True)
class CaseGroup:
    title: Message
    points: int
    # The (arguments, expected) pairs as Python text. JSON would turn tuples into lists, and a
    # database's JSON column may respell numbers and reorder keys.
    literal: str

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return tuple(Case(*pair) for pair in literal_eval(self.literal))


@dataclass(frozen=True)
class CaseSet:
    """Keep one in memory between submissions: it is parsed and encoded on first use."""

    groups: tuple[CaseGroup, ...]
    # For a teacher's task: what its wrong solutions do on each case, and which files gave it all.
    behaviours: str = ""
    edition: str = ""

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return tuple(case for group in self.groups for case in group.cases)

    @cached_property
    def calls(self) -> Calls:
        return Calls.of(case.arguments for case in self.cases)

    def __hash__(self) -> int:
        return hash(tuple(group.literal for group in self.groups))


def draw_cases(task: CodeTask, seed: str, sandbox: Sandbox | None = None) -> CaseSet:
    """A teacher's task needs the sandbox, and raises `Problem` where their code fails."""
    if task.author:
        if sandbox is None:
            raise TypeError("The cases of a teacher's task are drawn in the sandbox.")
        return task.author.draw(seed, sandbox)
    if task.held_back:
        return task.held_back.draw(seed)
    return CaseSet(tuple(_draw_group(task, group, seed) for group in task.groups))


def _draw_group(task: CodeTask, group: Group, seed: str) -> CaseGroup:
    rng = Random(f"{group.title().id}:{seed}")
    pairs = [(arguments, task.admissible(*arguments)) for arguments in group.draw(rng)]
    return CaseGroup(group.title(), group.points, repr(pairs))
