"""The words inside built-in tables, such as column names and labels.

A variant is translated once, when it is drawn, so that a teacher later sees the student's words.
"""

from typing import Any

from exercises.messages import translations

CONTEXT = "word in a table"
WORDS: set[str] = set()


def words(*english: str) -> tuple[str, ...]:
    """Mark words for translation."""
    WORDS.update(english)
    return english


def translate_words(stored: Any, language: str) -> Any:
    match stored:
        case str() if stored in WORDS:
            return translations(language).pgettext(CONTEXT, stored)
        case list() | tuple():
            return [translate_words(item, language) for item in stored]
        case dict():
            return {key: translate_words(value, language) for key, value in stored.items()}
    return stored
