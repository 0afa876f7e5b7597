"""The cases are fair and sharp under any seed. Our own solutions run in this process, for speed."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from exercises import code
from exercises.code.diagnosis import diagnose, rehearse
from exercises.code.tasks.knn import solution as model
from exercises.code.tasks.knn.judge import is_fair, is_tied
from exercises.storage import from_json, to_json
from tests.code import habits
from tests.code.mutants import mutants

RIGHT_FILES = [Path(model.__file__), *sorted(Path(__file__).with_name("right").glob("*.py"))]


@pytest.fixture(scope="module")
def case_sets(task):
    return [code.draw_cases(task, f"seed {number}") for number in range(50)]


@pytest.fixture(autouse=True)
def _seeded():
    random.seed(0)


def passes(task, solution, cases):
    return all(rehearse(task, solution, case).right for case in cases.cases)


def named(task, solution, cases):
    return diagnose(task, cases, [rehearse(task, solution, case) for case in cases.cases])


def defined_by(source):
    exec(source, namespace := {})
    return namespace["knn"]


def test_the_cases_cover_what_the_statement_promises(cases):
    calls = [case.arguments for case in cases.cases]
    values = [value for examples, _, _ in calls for features, _ in examples for value in features]
    assert len(calls) >= 100
    assert {len(query) for _, query, _ in calls} == {1, 2, 3, 4, 5}
    assert all(1 <= k <= len(examples) for examples, _, k in calls)
    assert min(values) < 0
    assert any(value % 1 for value in values)
    assert sum(len(case.expected) > 1 for case in cases.cases) >= 10


def test_the_first_group_is_the_textbook_setting_without_ties(case_sets):
    for cases in case_sets:
        for examples, query, k in (case.arguments for case in cases.groups[0].cases):
            assert {label for _, label in examples} <= {"hit", "kit"}
            assert (len(query), k % 2, is_tied(examples, query, k)) == (2, 1, False)


def test_every_case_is_fair(case_sets):
    assert all(is_fair(*case.arguments) for cases in case_sets[:10] for case in cases.cases)


@pytest.mark.parametrize(
    "call",
    [
        ([([0.1], "a"), ([0.3], "b")], [0.2], 1),
        ([([10_000_000], "a"), ([10_000_001], "b")], [0], 1),
        ([([0.1], "a"), ([5], "b")], [0.1], 1),
        ([([x], label) for x, label in enumerate("abccc", start=1)], [0], 2),
    ],
    ids=["tie in tenths", "gap lost in float32", "inexact zero", "a larger k elects an outsider"],
)
def test_a_case_that_could_fail_a_right_solution_is_unfair(call):
    assert not is_fair(*call)


def test_the_seed_alone_decides_the_cases(task, cases):
    assert code.draw_cases(task, "a secret") == cases
    other = {repr(case) for case in code.draw_cases(task, "another").cases}
    assert sum(repr(case) in other for case in cases.cases) <= 1


def test_stored_cases_come_back_exactly(cases):
    calls = cases.calls  # What is cached on a set must stay out of its stored form.
    restored = from_json(json.loads(json.dumps(to_json(cases), sort_keys=True)), code.CaseSet)
    assert restored == cases
    assert restored.calls == calls


def test_every_mix_of_tie_habits_passes(task, case_sets):
    mixes = [(pick, vote) for pick in habits.RIGHT_PICKS for vote in habits.RIGHT_VOTES]
    for number, (pick, vote) in enumerate(mixes):
        solution = habits.solution(pick=habits.RIGHT_PICKS[pick], vote=habits.RIGHT_VOTES[vote])
        assert passes(task, solution, case_sets[number % len(case_sets)]), (pick, vote)


@pytest.mark.parametrize("measure", habits.RIGHT_MEASURES)
def test_every_way_of_computing_the_distance_passes(task, case_sets, measure):
    for cases, pick in zip(case_sets, habits.RIGHT_PICKS.values(), strict=False):
        assert passes(task, habits.solution(habits.RIGHT_MEASURES[measure], pick), cases)


@pytest.mark.parametrize("path", RIGHT_FILES, ids=lambda path: path.stem)
def test_a_right_file_passes_under_every_seed(task, case_sets, path):
    solution = defined_by(path.read_text())
    assert all(passes(task, solution, cases) for cases in case_sets)


def test_every_known_mistake_fails_under_every_seed(task, case_sets):
    for mistake in task.mistakes:
        solution = task.wrong_solution(mistake.id)
        assert not any(passes(task, solution, cases) for cases in case_sets), mistake.id


def test_a_known_mistake_is_named_however_it_is_written(task, case_sets):
    own = [((mistake.id,), task.wrong_solution(mistake.id)) for mistake in task.mistakes]
    for cases in case_sets[:4]:
        for ids, solution in own + habits.respellings():
            assert named(task, solution, cases) == ids


def test_a_mistake_that_nobody_catalogued_fails_and_gets_no_false_name(task, case_sets):
    for cases in case_sets[:4]:
        for name, solution in habits.uncatalogued().items():
            observed = [rehearse(task, solution, case) for case in cases.cases]
            assert not all(seen.right for seen in observed), name
            assert diagnose(task, cases, observed) == (), name


def test_only_mutants_that_are_still_right_survive(task, cases):
    fates = Counter()
    for path in RIGHT_FILES:
        for change, source in mutants(path.read_text()):
            mutant = defined_by(source)
            survives = passes(task, mutant, cases)
            fates[survives] += 1
            if survives:
                assert all(rehearse(task, mutant, c).right for c in blind_cases(task)), change
    assert fates[False] > fates[True] > 0


def blind_cases(task, rng=random):
    """Drawn with no thought for any mistake, as a second opinion on a survivor."""
    for _ in range(150):
        width, rows, step = rng.randint(1, 5), rng.randint(1, 9), rng.choice((1, 0.25, 0.01))
        query, *points = [
            [rng.randint(-4, 4) * step for _ in range(width)] for _ in range(rows + 1)
        ]
        call = [(point, rng.choice("abc")) for point in points], query, rng.randint(1, rows)
        if is_fair(*call):
            yield task.case(call)
