"""Makes text that a submission chose fit to store and to show."""

LONGEST_QUOTE = 200


def printable(text: str) -> str:
    """Spell out what a terminal would obey or a database refuse, such as ESC and NUL."""
    return "".join(
        character if character.isprintable() or character in "\n\t" else ascii(character)[1:-1]
        for character in text
    )


def quote(text: str) -> str:
    """One short line that can stand between backticks in a message."""
    line = printable(" ".join(text[: LONGEST_QUOTE + 1].split())).replace("`", "'")
    return f"{line[:LONGEST_QUOTE]}…" if len(text) > LONGEST_QUOTE else line
