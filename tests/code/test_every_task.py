"""What must hold for each code task. `--seeds 50` makes the sweep that `make sweep` runs."""

import json
import random
from collections import Counter
from contextlib import suppress
from time import process_time

import pytest

from exercises import code
from exercises.code.diagnosis import diagnose, rehearse
from exercises.storage import from_json, to_json
from sandbox import Program
from tests.code.mutants import mutants
from tests.code.rehearsal import (
    case_set,
    cut_off_after,
    defined_by,
    passes,
    right_files,
    score,
    second_opinion,
    survives,
)

CHALLENGES = ("mushroom", "breast-cancer")  # They have no one right answer, and tests of their own.

pytestmark = [
    pytest.mark.parametrize("slug", [slug for slug in code.TASK_SLUGS if slug not in CHALLENGES]),
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),
]


@pytest.fixture
def task(slug):
    random.seed(0)
    return code.get_task(slug)


@pytest.fixture
def case_sets(slug, pytestconfig):
    return [case_set(slug, number) for number in range(pytestconfig.getoption("--seeds"))]


def program_of(path):
    return Program(path.name, path.read_bytes())


def test_the_seed_alone_decides_the_cases_and_they_are_stored_exactly(task, slug):
    cases = case_set(slug, 0)
    assert code.draw_cases(task, "seed 0") == cases != case_set(slug, 1)
    restored = from_json(json.loads(json.dumps(to_json(cases), sort_keys=True)), code.CaseSet)
    assert restored.calls == cases.calls


def test_right_solutions_earn_full_marks(task, slug, case_sets, sandbox):
    assert len(right_files(slug)) >= 3
    for path in right_files(slug):
        assert code.grade(task, case_sets[0], program_of(path), sandbox).score == 1, path.name
        solution = defined_by(task, path.read_text())
        assert all(passes(task, solution, cases) for cases in case_sets[1:]), path.name
        for example in task.example_arguments:
            assert rehearse(task, solution, task.case(example)).right


def test_the_starter_and_guesses_earn_nothing(task, case_sets):
    for cases in case_sets:
        answers = [case.expected[0] for case in cases.cases]
        commonest = max(answers, key=lambda answer, among=answers: among.count(answer))
        assert score(task, defined_by(task, task.starter), cases) == 0
        assert score(task, lambda *_, always=commonest: always, cases) == 0
        assert score(task, lambda *_, among=answers: random.choice(among), cases) == 0


def test_each_known_mistake_loses_marks_and_is_named(task, case_sets):
    for cases in case_sets:
        for mistake in task.mistakes:
            solution = task.wrong_solution(mistake.id)
            observed = [rehearse(task, solution, case) for case in cases.cases]
            assert diagnose(task, cases, observed) == (mistake.id,)
            assert not all(seen.right for seen in observed)


def test_each_known_mistake_gets_a_counterexample_that_fails_it(task, slug, sandbox):
    model = right_files(slug)[0]
    for mistake in task.mistakes:
        wrong = model.with_name("wrong") / f"{mistake.id.replace('-', '_')}.py"
        report = code.grade(task, case_set(slug, 0), program_of(wrong), sandbox)
        assert report.mistakes == (mistake.id,)
        found = code.explain(task, program_of(wrong), report, sandbox)
        assert all(message.render() for message in (*report.feedback, *found.explanation))
        task.picture(*found.arguments)
        exec(model.read_text() + found.test, {"__name__": "__main__"})
        with pytest.raises(Exception):  # noqa: B017, PT011 - A wrong solution may fail in any way.
            exec(wrong.read_text() + found.test, {"__name__": "__main__"})


def test_only_mutants_that_are_still_right_survive(task, slug):
    """A survivor must also pass cases that were drawn with no thought for any mistake."""
    cases, opinion, rng = case_set(slug, 0), second_opinion(slug), random.Random(0)
    drawn = (opinion.draw(rng) for _ in range(getattr(opinion, "DRAWS", 150)))
    blind = [task.case(arguments) for arguments in drawn if arguments]
    fates, in_order = Counter(), list(cases.cases)
    for path in right_files(slug)[: getattr(opinion, "FILES_MUTATED", None)]:
        started = process_time()
        assert passes(task, defined_by(task, path.read_text()), cases)
        patience = 0.05 + 5 * (process_time() - started)
        for change, source in mutants(path.read_text()):
            survived = False
            with cut_off_after(patience), suppress(ArithmeticError, TypeError, ValueError):
                mutant = defined_by(task, source)
                survived = survives(task, mutant, in_order)
            fates[survived] += 1
            if survived:
                assert all(rehearse(task, mutant, case).right for case in blind), (
                    path.name,
                    change,
                )
    assert fates[False] > fates[True]
