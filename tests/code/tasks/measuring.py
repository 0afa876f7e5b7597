from exercises import code
from exercises.code.diagnosis import diagnose, rehearse
from tests.code.rehearsal import case_set


def verdict(slug, solution):
    """The mistakes that are named, or "right" for full marks."""
    task, cases = code.get_task(slug), case_set(slug, 0)
    observed = [rehearse(task, solution, case) for case in cases.cases]
    return "right" if all(seen.right for seen in observed) else diagnose(task, cases, observed)
