"""Opens an upload: a script, a notebook, or a zip of those. Nothing is written to disk."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from . import formats

_WRITES_A_FILE = re.compile(r"\s*%%(?:writefile|file)[ \t]+(?:-a[ \t]+)?(\S+\.py)\s")


class Unreadable(Exception):
    """The upload is damaged, or past a limit."""


class Place(NamedTuple):
    line: int
    file: str  # Empty unless the upload is a zip.
    cell: int | None  # Counts a notebook's code cells from 1.


@dataclass(frozen=True)
class Cell:
    """A notebook's code cell, or a whole script."""

    text: str
    file: str
    number: int | None = None

    def place(self, line: int) -> Place:
        return Place(line, self.file, self.number)


@dataclass(frozen=True, eq=False)
class Source:
    """What becomes one module."""

    path: tuple[str, ...]  # Its folders, and its name without a suffix.
    cells: tuple[Cell, ...]
    file: str = ""

    @property
    def is_notebook(self) -> bool:
        return any(cell.number for cell in self.cells)


def unpack(content: bytes) -> list[Source]:
    if not formats.is_zip(content):
        return list(_sources(content, ""))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [entry for entry in archive.infolist() if formats.holds_code(entry.filename)]
            size = sum(entry.file_size for entry in entries)
            if len(entries) > formats.MAX_ENTRIES or size > formats.MAX_EXPANDED_BYTES:
                raise Unreadable("the zip holds too much")
            # Asking for a length bounds the work even if the entry lies about its size.
            files = {entry.filename: archive.open(entry).read(entry.file_size) for entry in entries}
    except Exception as error:  # Each method of compression has errors of its own.
        raise Unreadable(str(error)) from error
    if not files:
        raise Unreadable("the zip holds no Python file")
    return [source for name in sorted(files) for source in _sources(files[name], name)]


def _sources(content: bytes, entry: str) -> Iterator[Source]:
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1250"]).unicode_markup or ""
    file, path = "/".join(formats.path_parts(entry)), _module_path(entry)
    if not formats.is_notebook(text):
        yield Source(path, (Cell(_unix_lines(text), file),), file)
        return
    cells = _code_cells(text, file)
    yield Source(path, cells, file)
    for cell in cells:
        if written := _WRITES_A_FILE.match(cell.text):
            body = "\n" * written[0].count("\n") + cell.text[written.end() :]
            module = path[:-1] + _module_path(written[1])
            yield Source(module, (Cell(body, file, cell.number),), file)


def _code_cells(text: str, file: str) -> tuple[Cell, ...]:
    try:
        cells = json.loads(text, strict=False)["cells"]
        code = ["".join(cell.get("source", "")) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        if file:  # It must not take the zip's other files with it.
            return ()
        raise Unreadable("the notebook is damaged") from error
    return tuple(Cell(_unix_lines(text), file, number) for number, text in enumerate(code, 1))


def _module_path(entry: str) -> tuple[str, ...]:
    *folders, name = formats.path_parts(entry) or [""]
    return (*(folder.replace(".", "_") for folder in folders), name.partition(".")[0])


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
