"""The corpus again, as the kind of user that is not running these tests."""

import os
import pwd
import shutil
import stat
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHON = Path(sys.executable).resolve()
PACKAGES = Path(sysconfig.get_path("purelib"))
RUN = "import os, pytest, sys; print('user', os.geteuid()); sys.exit(pytest.main())"


def within_anyones_reach(path, folder, *left_out):
    """The path itself, or a copy if it lies in somebody's home."""
    if all(place.stat().st_mode & stat.S_IXOTH for place in (path, *path.parents)):
        return path
    is_same_disk = path.stat().st_dev == Path(folder).stat().st_dev
    return shutil.copytree(
        path,
        Path(folder, path.name),
        ignore=shutil.ignore_patterns(*left_out),
        copy_function=os.link if is_same_disk else shutil.copy,
        symlinks=True,
    )


def as_nobody(folder):
    Path(folder).chmod(0o755)
    base = Path(sys.base_prefix).resolve()
    home = within_anyones_reach(base, folder, "site-packages", "test", "share", "*.opt-?.pyc")
    places = [within_anyones_reach(path, folder, ".*") for path in (ROOT, PACKAGES)]
    nobody = pwd.getpwnam("nobody")
    options = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    settings = [f"LD_LIBRARY_PATH={home / 'lib'}"]
    return ["env", *settings], home / PYTHON.relative_to(base), places, options


def as_root(_folder):
    """Root of a user namespace holds every capability that the sandbox must give up."""
    ways = [["unshare", "--map-root-user"], *([["sudo", "-n"]] if "CI" in os.environ else [])]
    for way in ways:
        if subprocess.run([*way, "true"], capture_output=True).returncode == 0:
            return [*way, "env"], PYTHON, [ROOT, PACKAGES], {}
    return pytest.skip("User namespaces are switched off here. Set CI=1 to use sudo.")


def test_the_corpus_gets_the_same_verdicts_as_the_other_kind_of_user():
    is_root = os.geteuid() == 0
    with tempfile.TemporaryDirectory() as folder:
        prefix, python, (root, packages), options = (as_nobody if is_root else as_root)(folder)
        settings = [f"PYTHONPATH={root}:{packages}", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1"]
        tests = root / "tests" / "sandbox"
        arguments = [f"-c{os.devnull}", f"--rootdir={tests}", "--noconftest", "-pno:cacheprovider"]
        command = [*prefix, *settings, python, "-Bsc", RUN, *arguments, tests / "test_corpus.py"]
        done = subprocess.run(
            command,
            cwd="/",
            env={"PATH": os.defpath},
            capture_output=True,
            text=True,
            timeout=300,
            **options,
        )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("user 0\n") != is_root
