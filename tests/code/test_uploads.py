import pytest

from exercises.code import MAX_UPLOAD_BYTES, UploadRefused, check_upload
from tests.code.saving import notebook, zipped

SOURCE = "# Zażółć\r\ndef knn(examples, query, k): ...\r\n"
ZIP = zipped({"knn.py": SOURCE})
FLAGS = ZIP.index(b"PK\x01\x02") + 8


@pytest.mark.parametrize(
    ("filename", "content", "cause"),
    [
        ("knn.py", b"", "empty"),
        ("knn.py", b"\xef\xbb\xbf \r\n", "empty"),
        ("knn.py", b"#" * (MAX_UPLOAD_BYTES + 1), "larger than 1 MB"),
        ("knn.py", b"%PDF-1.7\n", "not Python source"),
        (
            "knn.docx",
            zipped({"[Content_Types].xml": "", "word/document.xml": SOURCE}),
            "not Python source",
        ),
        ("knn.py", b"{\\rtf1\\ansi def knn", "not Python source"),
        ("knn.png", b"\x89PNG\r\n", "not Python source"),
        ("knn.pyc", b"\xa7\r\r\n\0\0\0\0", "not Python source"),
        ("knn.IPYNB", b'{"cells": []}', "no code cells"),
        ("knn.ipynb", notebook(SOURCE, image="A" * MAX_UPLOAD_BYTES), "Clear its outputs"),
        ("knn.ipynb", b'{"cells": [' + b'"",' * 500_000 + b'""]}', "too many lines"),
        ("knn.ipynb", notebook(SOURCE).replace(b'",', b'"', 1), "damaged"),
        ("knn.ipynb", notebook(SOURCE).replace(b"[\n", b"[\n<<<<<<< HEAD\n", 1), "damaged"),
        ("knn.ipynb", notebook(SOURCE).replace(b'",', b'" typed,', 1), "damaged"),
        ("knn.zip", zipped({}), "no `.py` file"),
        ("knn.zip", zipped({"__MACOSX/._knn.py": "", "iris.csv": ""}), "no `.py` file"),
        ("knn.zip", zipped({"knn.py": " " * 21 * 2**20}), "20 MB of code"),
        ("knn.zip", zipped({f"{number}.py": "" for number in range(1001)}), "000 files of code"),
        ("knn.zip", ZIP[:FLAGS] + b"\1" + ZIP[FLAGS + 1 :], "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_a_solution_is_refused_with_the_cause(filename, content, cause):
    with pytest.raises(UploadRefused) as refusal:
        check_upload(filename, content)
    assert cause in refusal.value.message.render()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("filename", ["knn.py", "KNN (1).py.txt", "homework"])
def test_source_is_welcome_under_any_name_and_encoding(filename, encoding):
    assert check_upload(filename, SOURCE.encode(encoding)) is None


@pytest.mark.parametrize(
    ("name", "whole"), [("a.ipynb", notebook(SOURCE)), ("a.zip", ZIP)], ids=["notebook", "zip"]
)
def test_a_file_that_was_cut_short_anywhere_is_refused(name, whole):
    check_upload(name, whole)
    for length in range(4, len(whole)):
        with pytest.raises(UploadRefused, match="damaged"):
            check_upload(name, whole[:length])


def test_a_zip_with_damaged_compressed_data_is_refused():
    start = ZIP.index(b"knn.py") + len("knn.py")
    for place in range(start, ZIP.index(b"PK\x01\x02") - 2):
        with pytest.raises(UploadRefused, match="damaged-zip"):
            check_upload("knn.zip", ZIP[:place] + bytes([ZIP[place] ^ 0xFF]) + ZIP[place + 1 :])
