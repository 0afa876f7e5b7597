"""Times grading one `knn` file, beside a fresh interpreter that runs 100 of the same cases.

python -m benchmarks.grading
"""

import inspect
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from timeit import repeat

from exercises import code
from exercises.code.tasks.knn import solution
from exercises.code.tasks.knn.wrong import manhattan
from sandbox import Program, Sandbox

ROUNDS = 30
COLD_ROUNDS = 7
BASELINE_CASES = 100

PURE_PYTHON = inspect.getsource(solution)
NUMPY = """
import numpy as np

def knn(examples, query, k):
    points = np.array([features for features, _ in examples])
    labels = np.array([label for _, label in examples])
    nearest = np.argsort(((points - query) ** 2).sum(axis=1))[:k]
    names, counts = np.unique(labels[nearest], return_counts=True)
    return str(names[counts.argmax()])
"""
# The least that a grader with one interpreter per file can do: no confinement and no feedback.
DRIVER = """
import json, sys
print(json.dumps([knn(*arguments) for arguments in json.load(sys.stdin)]))
"""

_serial = count()


def distinct(source: str) -> Program:
    return Program("knn.py", f"{source}\nSUBMISSION = {next(_serial)}\n".encode())


def milliseconds(job: Callable[[], object], rounds: int = ROUNDS) -> float:
    """The median, after one warm-up. Rounds follow without a pause, as in a deadline rush."""
    return 1000 * median(repeat(job, number=1, repeat=rounds + 1)[1:])


def in_fresh_interpreter(source: str, calls: bytes) -> None:
    command = [sys.executable, "-I", "-c", distinct(source).content.decode() + DRIVER]
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # As in the sandbox, and faster.
    finished = subprocess.run(command, input=calls, env=one_thread, capture_output=True, check=True)
    assert len(json.loads(finished.stdout)) == BASELINE_CASES


def from_cold() -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "knn.py")
        path.write_text(PURE_PYTHON)
        command = [sys.executable, "-m", "tiebreak", "grade", "knn", str(path)]
        run = partial(subprocess.run, command, capture_output=True, check=True)
        return milliseconds(run, COLD_ROUNDS)


def main() -> None:
    task = code.get_task("knn")
    cases = code.draw_cases(task, "benchmark")
    calls = json.dumps([case.arguments for case in cases.cases[:BASELINE_CASES]]).encode()
    print(f"Grading one knn file on {len(cases.cases)} cases: median wall time of {ROUNDS}")

    with Sandbox() as sandbox:

        def grade(source: str, right: bool = True) -> code.Report:
            report = code.grade(task, cases, distinct(source), sandbox)
            assert (report.score == 1) == right
            return report

        for name, source in (("pure Python", PURE_PYTHON), ("numpy", NUMPY)):
            warm = milliseconds(partial(grade, source))
            fresh = milliseconds(partial(in_fresh_interpreter, source, calls))
            print(
                f"  {name:<24}{warm:7.1f} ms   fresh interpreter on {BASELINE_CASES} cases"
                f"{fresh:7.1f} ms   {fresh / warm:.1f}x"
            )

        wrong = inspect.getsource(manhattan)
        report = grade(wrong, right=False)
        scoring = milliseconds(partial(grade, wrong, right=False))
        explaining = milliseconds(lambda: code.explain(task, distinct(wrong), report, sandbox))
        print(f"  {'wrong, with a diagnosis':<24}{scoring:7.1f} ms")
        print(f"  {'its counterexample':<24}{explaining:7.1f} ms")
    print(f"  {'tiebreak grade, cold':<24}{from_cold():7.1f} ms   median of {COLD_ROUNDS}")


if __name__ == "__main__":
    main()
