"""A code task's statements are Markdown, and have the limits of any other text."""

from collections.abc import Mapping

from courses.markdown import excess
from exercises.own.code.folder import STATEMENTS


def unshowable_statements(files: Mapping[str, str]) -> dict[str, str]:
    """The limit that each is past, by its path."""
    return {path: limit for path in STATEMENTS if (limit := excess(files.get(path, "")))}
