"""An exercise: a source of variants, and the sheet that each variant makes."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from exercises.byhand.sheet import Sheet
from exercises.byhand.simulation import hidden_mistakes
from exercises.messages import Message
from exercises.storage import from_json, to_json
from exercises.vocabulary import translate_words

V = TypeVar("V")

MOST_DRAWS = 2000


@dataclass(frozen=True)
class Exercise(Generic[V]):
    """A variant is a frozen dataclass. Outside this class it travels as JSON, ready to store."""

    slug: str
    title: Message
    variant_type: type[V]
    generate: Callable[[Random], V]
    make_sheet: Callable[[V], Sheet]
    example: Callable[[], V]

    def draw(self, rng: Random, language: str = "en") -> Any:
        """A fresh variant on which every known wrong method shows."""
        for _ in range(MOST_DRAWS):
            variant = self.generate(rng)
            if not hidden_mistakes(self.make_sheet(variant)):
                return translate_words(to_json(variant), language)
        raise RuntimeError(f"No variant of {self.slug} tells all its mistakes apart.")

    def lesson_variant(self, language: str = "en") -> Any:
        """The variant that the lesson works with, the same for everyone."""
        return translate_words(to_json(self.example()), language)

    def sheet(self, variant: Any) -> Sheet:
        return self.make_sheet(from_json(variant, self.variant_type))
