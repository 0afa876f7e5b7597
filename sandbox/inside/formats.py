"""Tells the kinds of upload apart. The check outside the confinement uses the same rules."""

import re

MAX_ENTRIES = 1000
MAX_EXPANDED_BYTES = 20 * 2**20  # For the code and notebooks in a zip. The rest stays packed.

_NOTEBOOK = re.compile(r'\s*\{\s*"(cells|metadata|nbformat|nbformat_minor)"\s*:')
_CODE_SUFFIXES = (".py", ".py.txt", ".pyw", ".ipynb")
_NOT_THE_STUDENTS = {"__MACOSX", "__pycache__", "site-packages"}


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_notebook(text: str) -> bool:
    return _NOTEBOOK.match(text) is not None


def path_parts(entry: str) -> list[str]:
    """Some Windows tools write backslashes into a zip."""
    return [part for part in re.split(r"[/\\]", entry) if part not in ("", ".")]


def holds_code(entry: str) -> bool:
    return entry.lower().endswith(_CODE_SUFFIXES) and not any(
        part.startswith(".") or part in _NOT_THE_STUDENTS for part in path_parts(entry)
    )
