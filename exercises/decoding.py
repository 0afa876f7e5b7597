"""Turning a file that somebody saved into text."""

from typing import NamedTuple

from exercises.languages import wished_languages
from exercises.messages import Text

WESTERN, CENTRAL_EUROPEAN = "windows-1252", "windows-1250"
# A course's folder passes from hand to hand, and must read the same for everyone.
FOLDER_CODE_PAGE = CENTRAL_EUROPEAN

# What Windows and Excel write when they do not write Unicode, and for speakers of which languages.
CODE_PAGES = {
    WESTERN: "",
    CENTRAL_EUROPEAN: "bs cs hr hu pl ro sk sl sq",
    "windows-1251": "be bg mk ru sr uk",
    "windows-1253": "el",
    "windows-1254": "tr",
    "windows-1257": "et lt lv",
    "iso-8859-2": "",
    "macintosh": "",
}

NOT_UNICODE = Text(
    "file.not-unicode",
    "The file does not say how its letters are encoded, and was read as {encoding}. "
    "If accented letters look wrong, choose another encoding.",
)


class Decoded(NamedTuple):
    """`code_page` is empty if the file is in Unicode, which leaves no doubt."""

    text: str
    code_page: str = ""


def code_page_for(language: str) -> str:
    return next((name for name, users in CODE_PAGES.items() if language in users.split()), WESTERN)


def decode(content: bytes, code_page: str | None = None) -> Decoded:
    """Read Unicode, or else the code page, which by default suits the environment's language."""
    if not content:
        return Decoded("")
    from bs4 import UnicodeDammit  # Slow to import, and many commands do without.

    code_page = code_page or code_page_for(wished_languages()[0])
    found = UnicodeDammit(content, user_encodings=["utf-8", code_page])
    used = found.original_encoding or ""
    return Decoded(found.unicode_markup or "", "" if used.startswith("utf") else used)
