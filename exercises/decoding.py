"""Turning a file that somebody saved into text."""


def decode(content: bytes) -> str:
    if not content:
        return ""
    from bs4 import UnicodeDammit  # Slow to import, and many commands do without.

    return UnicodeDammit(content, user_encodings=["utf-8", "cp1250"]).unicode_markup or ""
