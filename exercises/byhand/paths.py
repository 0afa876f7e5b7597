"""The right ways through a sheet. Every tie forks them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from exercises.byhand.fields import plain
from exercises.byhand.sheet import Box, Sheet


@dataclass(frozen=True)
class Paths:
    """Each path holds one right value for every box so far that a later box builds on."""

    last_user: dict[str, Box]
    paths: list[dict[str, Any]]

    @classmethod
    def start(cls, sheet: Sheet) -> "Paths":
        return cls({earlier.name: box for box in sheet.boxes for earlier in box.after}, [{}])

    def inputs(self, box: Box) -> list[tuple[Any, ...]]:
        """The distinct right values that this box may have to build on."""
        return list(dict.fromkeys(box.earlier(path) for path in self.paths))

    def through(self, box: Box, taken: Callable[[Any], bool] = lambda answer: True) -> "Paths":
        """Go on by those answers to this box that `taken` accepts."""
        answers = {
            earlier: [plain(answer) for answer in box.answers(*earlier) if taken(answer)]
            for earlier in self.inputs(box)
        }
        longer = (
            # Forgetting what no later box needs lets forks join again, so that they stay few.
            tuple(
                (name, value)
                for name, value in [*path.items(), (box.name, answer)]
                if self.last_user.get(name, box) is not box
            )
            for path in self.paths
            for answer in answers[box.earlier(path)]
        )
        return Paths(self.last_user, [dict(path) for path in dict.fromkeys(longer)])
