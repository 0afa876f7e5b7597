"""Tries a model solution with one passage changed."""

from exercises import code
from exercises.code.diagnosis import diagnose, rehearse
from tests.code.rehearsal import case_set, defined_by, right_files


def verdict_on(slug, old, new):
    """Whether it passes, and the mistakes that are named."""
    task, cases = code.get_task(slug), case_set(slug, 0)
    solution = defined_by(task, right_files(slug)[0].read_text().replace(old, new))
    observed = [rehearse(task, solution, case) for case in cases.cases]
    return all(seen.right for seen in observed), diagnose(task, cases, observed)
