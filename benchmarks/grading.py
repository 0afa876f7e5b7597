"""Times grading one `knn` file, beside a fresh interpreter that runs 100 of the same cases.
Then times every task, or those that are named.

python -m benchmarks.grading [TASK...]
"""

import inspect
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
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
TASK_ROUNDS = 3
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


def time_knn() -> None:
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


def time_task(slug: str, sandbox: Sandbox) -> str:
    task = code.get_task(slug)
    cases = code.draw_cases(task, "benchmark")
    package = files("exercises.code.tasks") / slug.replace("-", "_")

    def scoring(source: str) -> tuple[float, code.Report]:
        reports: list[code.Report] = []
        took = milliseconds(
            lambda: reports.append(code.grade(task, cases, distinct(source), sandbox)), TASK_ROUNDS
        )
        return took, reports[-1]

    def explaining(source: str, report: code.Report) -> float:
        def explain() -> None:
            assert code.explain(task, distinct(source), report, sandbox), f"None found for {slug}."

        return milliseconds(explain, TASK_ROUNDS)

    right, report = scoring((package / "solution.py").read_text("utf-8"))
    assert report.score == 1, slug
    names = [f"{mistake.id.replace('-', '_')}.py" for mistake in task.mistakes]
    paths = [package / "wrong" / name for name in names]
    scored, explained = [], []
    # A challenge has no wrong solutions of its own, so its unfilled starter stands in.
    for source in [path.read_text("utf-8") for path in paths if path.is_file()] or [task.starter]:
        took, report = scoring(source)
        assert report.score < 1, slug
        scored.append(took)
        if report.needs_explanation:
            explained.append(explaining(source, report))
    return f"  {slug:<22}{right:8.1f}{spread(scored)}{spread(explained)}"


def spread(times: list[float]) -> str:
    return f"{median(times):12.1f}{max(times):9.1f}" if times else f"{'-':>12}{'-':>9}"


def time_tasks(slugs: Sequence[str]) -> None:
    print(f"Each task, warm: ms of wall time, median of {TASK_ROUNDS}. For wrong solutions, the")
    print("median and the slowest of the task's known mistakes. A counterexample comes on top.")
    print(f"  {'':<22}{'right':>8}{'wrong':>12}{'slowest':>9}{'example':>12}{'slowest':>9}")
    with Sandbox() as sandbox:
        for slug in slugs:
            print(time_task(slug, sandbox), flush=True)


def main() -> None:
    if not sys.argv[1:]:
        time_knn()
        print()
    time_tasks(sys.argv[1:] or code.TASK_SLUGS)


if __name__ == "__main__":
    main()
