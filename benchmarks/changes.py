"""A teacher changes the settings of one exercise and of all, with 100 students and with 1,000.

    python -m benchmarks.changes

Every grade that they bear on is decided again in one transaction. On SQLite, other writers wait.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

from benchmarks.installation import forget_any_real_installation
from benchmarks.stopwatch import ms, print_table, timed

SIZES = (100, 1000)
CHANGES: dict[str, dict[str, object]] = {
    "Marks held back": {"feedback": "held"},
    "A new late penalty": {"late_penalty": 33},
    "New points": {"points": 7},
}


def time_changes(size: int) -> dict[str, float]:
    """Sets Django up, so each size needs a process of its own."""
    forget_any_real_installation()
    with TemporaryDirectory(prefix="tiebreak-") as folder:
        os.environ["TIEBREAK_DATA"] = folder
        from benchmarks.large_course import large_course  # It must come first.

        # isort: split
        from courses.policy.policies import assignments_of, change_policies

        course = large_course(size)
        teacher, (one, *others) = course.enrolments.get(role="teacher"), assignments_of(course)
        return {
            f"{name}, {whose}": timed(
                lambda *change: change_policies(*change, reopen=False), teacher, chosen, settings
            )[0]
            for name, settings in CHANGES.items()
            for whose, chosen in (("one exercise", [one]), (f"the other {len(others)}", others))
        }


def main() -> None:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        usual, large = pool.map(time_changes, SIZES)
    header = ["Change", *(f"{size:,} students" for size in SIZES)]
    rows = ([name, ms(usual[name]), ms(large[name])] for name in usual)
    print_table("Changes of settings, by the clock", header, rows)


if __name__ == "__main__":
    main()
