"""Showing text that came from a file."""


def harmless(text: str) -> str:
    """Spell out the characters that a terminal would obey, such as ESC."""
    unprintable = {char for char in set(text) - {"\n"} if not char.isprintable()}
    return text.translate({ord(char): ascii(char)[1:-1] for char in unprintable})
