"""Runs in the peers' environment: reads a peer's name and a source, and prints the score.

Each peer gives a submission a process of its own, and is spared all else that can be left out:
containers, confinement, a gradebook, feedback and partial marks. Its own code is already imported.
Jupyter's kernels listen on the loopback address only, which is their default.

The working folder holds `cases.marshal`, a list of (arguments, admissible labels).
"""

import json
import os
import subprocess
import sys
import sysconfig
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute
from nbgrader.utils import determine_grade
from otter.execute import grade_notebook

SUBMISSION = Path("submission.py")
CHECK = """
def passes(knn):
    import marshal
    with open("cases.marshal", "rb") as file:
        cases = marshal.loads(file.read())
    return all([knn(*arguments) in labels for arguments, labels in cases])
"""
GRADESCOPE_TESTS = """
import unittest
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

class Tests(unittest.TestCase):
    @weight(1)
    def test_knn(self):
        from submission import knn
        self.assertTrue(passes(knn))

JSONTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Tests))
"""
OTTER_TESTS = """
from otter.test_files import test_case

OK_FORMAT = False
name = "knn"

@test_case(points=1)
def test_knn(knn):
    assert passes(knn)
"""


def run_python(program: str, *options: str) -> bytes:
    """It writes no bytecode, which could pass for that of the next submission."""
    environment = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    command = [sys.executable, "-B", *options, "-c", program]
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout


def fresh_interpreter(source: str, *options: str) -> float:
    return float(run_python(f"{source}{CHECK}print(int(passes(knn)))", *options))


@cache
def fork_server() -> "subprocess.Popen[str]":
    """Apart from this process, which is large and so slow to fork. It ends with its input."""
    command = [sys.executable, "-I", str(Path(__file__).with_name("bare_fork.py"))]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def bare_fork(source: str) -> float:
    server = fork_server()
    assert server.stdin
    assert server.stdout
    print(json.dumps(f"{source}{CHECK}print(int(passes(knn)))"), file=server.stdin, flush=True)
    return float(server.stdout.readline())


def gradescope(source: str) -> float:
    SUBMISSION.write_text(source)
    return float(json.loads(run_python(CHECK + GRADESCOPE_TESTS, "-S"))["score"])


def nbgrader(source: str) -> float:
    """The two steps of `nbgrader autograde` that run and score. The kernel is killed, not asked."""
    marks = {"grade": True, "solution": False, "grade_id": "knn", "points": 1}
    test = new_code_cell(f"{CHECK}assert passes(knn)", metadata={"nbgrader": marks})
    notebook = new_notebook(cells=[new_code_cell(source), test])
    executed, _ = Execute(kernel_name="python3", shutdown_kernel="immediate").preprocess(notebook)
    earned, possible = determine_grade(executed.cells[-1])
    return float(earned / possible)


def otter(source: str) -> float:
    """What `otter.api.grade_submission` calls once it has unpacked an autograder's zip."""
    SUBMISSION.write_text(source)
    results = grade_notebook(str(SUBMISSION), tests_glob=["knn_test.py"], test_dir=".", script=True)
    return float(results.total / results.possible)


PEERS = {
    "Fresh interpreter": fresh_interpreter,
    "Fresh interpreter, `-S`": lambda source: fresh_interpreter(source, "-S"),
    "A bare fork": bare_fork,
    "gradescope-utils": gradescope,
    "nbgrader": nbgrader,
    "Otter": otter,
}

if __name__ == "__main__":
    Path("knn_test.py").write_text(CHECK + OTTER_TESTS)
    for line in sys.stdin:
        peer, source = json.loads(line)
        with redirect_stdout(sys.stderr):
            score = PEERS[peer](source)
        print(score, flush=True)
