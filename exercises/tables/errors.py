"""The reader's error, and its limits."""

from collections.abc import Sequence

from exercises.messages import Message, Text, Value, series

MEGABYTE = 1_000_000
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_CELLS = 2_000_000
MAX_COLUMNS = 5_000

_LONGEST_QUOTE = 60
_LONGEST_LIST = 30

TOO_MANY_CELLS = Text(
    "table.too-many-cells",
    "The table spans more than {cells} cells or {columns} columns, counting empty ones. "
    "Delete the rows and columns that you do not need.",
)


class TableError(ValueError):
    """A file cannot be read as a table. `message` says why, in any language."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.render()


def check_extent(cells: int, columns: int = 0) -> None:
    if cells > MAX_CELLS or columns > MAX_COLUMNS:
        raise TableError(TOO_MANY_CELLS(cells=MAX_CELLS, columns=MAX_COLUMNS))


def clipped(text: str) -> str:
    """Text from the file, short enough to quote in a message."""
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def listed(texts: Sequence[str]) -> Value:
    """Names from the file, few enough to list in a message."""
    more = ["…"] if len(texts) > _LONGEST_LIST else []
    return series([*map(clipped, texts[:_LONGEST_LIST]), *more])
