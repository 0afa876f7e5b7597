"""Refuses at once, and without parsing it, a file that cannot be a solution."""

import codecs
from pathlib import PurePath

from exercises.messages import Message, Text

MAX_UPLOAD_BYTES = 1024 * 1024

EMPTY = Text("code.upload.empty", "This file is empty. Save your work, then upload it again.")
TOO_LARGE = Text(
    "code.upload.too-large",
    "This file is larger than {megabytes} MB. Upload only the Python file with your function.",
)
NOT_PYTHON = Text(
    "code.upload.not-python",
    "This is not Python source, but a document, picture, archive or other kind of file. Upload "
    "the `.py` file with your function.",
)
NOTEBOOK = Text(
    "code.upload.notebook",
    "This is a notebook. Export it as a Python script, and upload the `.py` file.",
)

# PDF, zip (Word and Excel too), old Office, RTF, PNG, JPEG, GIF and gzip.
_OTHER_FORMATS = (
    b"%PDF-",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"{\\rtf",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF87a",
    b"GIF89a",
    b"\x1f\x8b",
)
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class UploadRefused(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message.id)
        self.message = message


def check_upload(filename: str, content: bytes) -> None:
    """The content decides: Python source is welcome under any name."""
    if len(content) > MAX_UPLOAD_BYTES:
        raise UploadRefused(TOO_LARGE(megabytes=MAX_UPLOAD_BYTES // 2**20))
    text = content.removeprefix(codecs.BOM_UTF8).strip()
    if not text:
        raise UploadRefused(EMPTY())
    if content.startswith(_OTHER_FORMATS) or (b"\0" in content and not content.startswith(_UTF_16)):
        raise UploadRefused(NOT_PYTHON())
    if PurePath(filename).suffix.lower() == ".ipynb" and text.startswith(b"{"):
        raise UploadRefused(NOTEBOOK())
