"""The words inside built-in tables, such as column names and labels.

Variants, answers and feedback hold them in English. They are translated only when shown.
"""

from exercises.messages import Text


class Vocabulary:
    """Each has its own translations, because an adjective must agree with its own table."""

    do_not_call_in_templates = True

    def __init__(self, id: str, *also: "Vocabulary") -> None:
        self.id = id
        self._also = also
        self._texts: dict[str, Text] = {}

    def __call__(self, *english: str) -> tuple[str, ...]:
        """Mark words for translation. Do so at module level, where extraction finds them."""
        for word in english:
            if word not in self._texts:
                self._texts[word] = Text(f"{self.id}.word.{word}", word)
        return english

    def held_as(self, **english: str) -> None:
        """Mark words that a data set has in another language, each with its English."""
        for word, meaning in english.items():
            self._texts[word] = Text(f"{self.id}.word.{meaning}", meaning)

    def translate(self, word: str, language: str) -> str:
        for vocabulary in (self, *self._also):
            if word in vocabulary._texts:
                return vocabulary._texts[word]().render(language)
        return word


NO_WORDS = Vocabulary("none")
