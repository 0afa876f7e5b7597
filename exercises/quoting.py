"""Makes text from a user's file fit to store and to show."""

LONGEST_QUOTE = 200


def printable(text: str) -> str:
    """Spell out what a terminal would obey or a database refuse, such as ESC and NUL."""
    unprintable = {char for char in set(text) - {"\n", "\t"} if not char.isprintable()}
    return text.translate({ord(char): ascii(char)[1:-1] for char in unprintable})


def quote(text: str) -> str:
    """One short line that can stand between backticks in a message."""
    line = printable(" ".join(text[: LONGEST_QUOTE + 1].split())).replace("`", "'")
    return f"{line[:LONGEST_QUOTE]}…" if len(text) > LONGEST_QUOTE else line
