"""A by-hand sheet as a form: what comes in from it, and what a template needs to show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from django.http import QueryDict

from exercises.byhand.marking import BoxMark, Marking
from exercises.byhand.sheet import Box, Grid, Sheet, Step, Typed
from exercises.messages import Message


def typed_in(sheet: Sheet, posted: QueryDict) -> Typed:
    """The raw text of each box that is not empty."""
    texts = {box.name: posted.getlist(box.name) for box in sheet.boxes}
    return {name: text for name, text in texts.items() if any(text)}


@dataclass(frozen=True)
class ShownBox:
    box: Box
    typed: Sequence[str]
    mark: BoxMark | None
    problem: Message | None
    kind: ClassVar[str] = "box"

    @property
    def template(self) -> str:
        return f"grading/fields/{self.box.field.kind}.html"


@dataclass(frozen=True)
class Note:
    message: Message
    tone: str


@dataclass(frozen=True)
class ShownStep:
    step: Step
    body: list[Any]
    notes: list[Note]


@dataclass(frozen=True)
class SheetForm:
    """`marking` belongs to the answers in `marked`. A box edited since then shows no mark."""

    sheet: Sheet
    typed: Typed
    marked: Typed = field(default_factory=dict)
    marking: Marking | None = None
    problems: Mapping[str, Message] = field(default_factory=dict)

    @property
    def steps(self) -> list[ShownStep]:
        return [self._step(step) for step in self.sheet.steps]

    def _step(self, step: Step) -> ShownStep:
        notes: list[Note] = []
        for mark in filter(None, map(self._mark, step.boxes)):
            notes += [n for m in mark.notes if (n := Note(m, mark.verdict)) not in notes]
        return ShownStep(step, [self._shown(block) for block in step.body], notes)

    def _mark(self, box: Box) -> BoxMark | None:
        if self.marking is None or self.typed.get(box.name) != self.marked.get(box.name):
            return None
        return self.marking.boxes.get(box.name)

    def _shown(self, block: Any) -> Any:
        if isinstance(block, Grid):
            return replace(block, rows=[list(map(self._shown, row)) for row in block.rows])
        if isinstance(block, Box):
            typed = self.typed.get(block.name, [])
            return ShownBox(block, typed, self._mark(block), self.problems.get(block.name))
        return block
