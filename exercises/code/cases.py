"""The hidden cases of one assignment, drawn once from a secret seed."""

import json
from ast import literal_eval
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any

from exercises.code.task import Arguments, Case, CodeTask, Group
from exercises.code.tolerance import Tolerance
from exercises.messages import Message
from exercises.storage import from_json, to_json
from sandbox import Calls, Sandbox, decode, encode


@dataclass(frozen=True)
class CaseGroup:
    title: Message
    points: int
    # The cases as Python text. JSON would turn tuples into lists, and a
    # database's JSON column may respell numbers and reorder keys.
    literal: str
    corners: int = 0  # How many of them, at the end, are the same on every seed.

    @classmethod
    def of(
        cls, title: Message, points: int, cases: Iterable[Case], corners: int = 0
    ) -> "CaseGroup":
        return cls(title, points, repr(list(map(_write_case, cases))), corners)

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return tuple(_read_case(*written) for written in literal_eval(self.literal))


def _write_case(case: Case) -> tuple[Any, ...]:
    if case.tolerance is None:
        return case.arguments, case.expected
    return case.arguments, json.dumps(encode(case.expected)), to_json(case.tolerance)


def _read_case(arguments: Arguments, expected: Any, tolerance: object = None) -> Case:
    if tolerance is None:
        return Case(arguments, expected)
    return Case(arguments, decode(json.loads(expected)), from_json(tolerance, Tolerance))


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
    def is_corner(self) -> tuple[bool, ...]:
        """For each case. Corners decide marks, but make poor evidence and poor examples."""
        return tuple(
            place >= len(group.cases) - group.corners
            for group in self.groups
            for place in range(len(group.cases))
        )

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
    corners = list(group.corners())
    cases = map(task.case, chain(group.draw(rng), corners))
    return CaseGroup.of(group.title(), group.points, cases, len(corners))
