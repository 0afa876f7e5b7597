import pytest

from exercises.code import MAX_UPLOAD_BYTES, UploadRefused, check_upload

SOURCE = "# Zażółć\r\ndef knn(examples, query, k): ...\r\n"


@pytest.mark.parametrize(
    ("filename", "content", "cause"),
    [
        ("knn.py", b"", "empty"),
        ("knn.py", b"\xef\xbb\xbf \r\n", "empty"),
        ("knn.py", b"#" * (MAX_UPLOAD_BYTES + 1), "larger than 1 MB"),
        ("knn.py", b"%PDF-1.7\n", "not Python source"),
        ("knn.docx", b"PK\x03\x04\x14", "not Python source"),
        ("knn.py", b"{\\rtf1\\ansi def knn", "not Python source"),
        ("knn.png", b"\x89PNG\r\n", "not Python source"),
        ("knn.pyc", b"\xa7\r\r\n\0\0\0\0", "not Python source"),
        ("knn.IPYNB", b'{"cells": []}', "notebook"),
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
