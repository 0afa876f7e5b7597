"""The commands that students run at home, with what Windows lacks taken away."""

import os
import subprocess

import pytest

from tests.support.limited import AS_ON_WINDOWS

TABLE = "x,y,gleba\n1,2,żyzna\n2,1,żyzna\n6,5,süß\n7,7,süß\n"


def tiebreak(command, folder, code_page="cp1252", language="en"):
    environment = os.environ | {"PYTHONIOENCODING": code_page, "LANGUAGE": language}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    return subprocess.run(
        [*AS_ON_WINDOWS, *command.split()],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding=code_page,
    )


@pytest.mark.parametrize("command", ["serve --port 8000", "grade knn knn.py"])
def test_a_command_that_needs_linux_names_the_way_in_one_line(tmp_path, command):
    finished = tiebreak(command, tmp_path)
    [line] = finished.stderr.splitlines()
    assert (finished.returncode, "WSL 2" in line) == (2, True)


@pytest.mark.parametrize(("code_page", "language"), [("cp1250", "pl"), ("cp1252", "de")])
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("--help", "starter"),
        ("starter knn", "knn.py"),
        ("tasks id3", "id3("),
        ("solve root-split plants.csv", "süß"),
        ("evaluate knn plants.csv -k 1", "süß"),
    ],
)
def test_the_other_commands_work_in_a_narrow_code_page(
    tmp_path, command, said, code_page, language
):
    (tmp_path / "plants.csv").write_text(TABLE, encoding="utf-8")
    finished = tiebreak(command, tmp_path, code_page, language)
    assert finished.returncode == 0, finished.stderr
    assert said in finished.stdout + finished.stderr
