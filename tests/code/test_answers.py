"""How a teacher's task compares answers. Every value passes through the real sandbox."""

import pytest

from tests.support.own_task import findings, marked, task_with

HEAD = "import math, statistics, numpy as np\nfrom collections import Counter\n"


def source(expression):
    pandas = "import pandas as pd\n" * ("pd." in expression)
    return f"{HEAD}{pandas}def f(xs):\n    return {expression}\n"


def score(sandbox, solution, answer, *groups, settings="", **files):
    task = task_with(source(solution), groups, settings) | files
    return marked(task, source(answer), sandbox)[0].score


COUNTS = "pd.Series(xs).value_counts()"
FRAME = "pd.DataFrame({'x': xs, 'y': [-x for x in xs]})"
LISTS = [[9, 10, 11, 9], [2, 2, 0, 2, 1, 1], [1, 0]]


@pytest.mark.parametrize(
    ("solution", "right", "wrong"),
    [
        (
            "dict(Counter(xs))",
            [
                "Counter(np.array(xs, float))",
                "dict(zip(*np.unique(xs, return_counts=True)))",
                COUNTS,
            ],
            ["Counter(map(str, xs))", "list(Counter(xs).values())", "Counter(xs) | {-1: 1}"],
        ),
        (
            COUNTS,
            ["Counter(xs)", f"{COUNTS}.sort_index()"],
            ["pd.Series([x + 7 for x in xs]).value_counts()", f"list({COUNTS})"],
        ),
        (
            "set(xs)",
            ["np.unique(xs)", "Counter(xs).keys()", "{float(x) for x in xs}", "frozenset(xs)"],
            ["xs", "set(map(str, xs))", "Counter(xs)"],
        ),
        ("sorted(set(xs))", ["np.unique(xs)", "pd.Series(np.unique(xs))"], ["set(xs)"]),
        (
            "dict(Counter(zip(xs, xs[1:])))",
            ["pd.DataFrame({'a': xs[:-1], 'b': xs[1:]}).value_counts()"],
            ["Counter(zip(xs[1:], xs))", "Counter(map(str, zip(xs, xs[1:])))"],
        ),
        (
            "{(x * 0.1 + 0.2, 'a') for x in xs}",
            ["[[(x + 2) / 10, 'a'] for x in set(xs)]"],
            ["{(x * 0.1, 'a') for x in xs}"],
        ),
        (
            "pd.Series(xs) * 2",
            ["[2 * x for x in xs]"],
            ["pd.Series(xs, range(1, len(xs) + 1)) * 2"],
        ),
        ("pd.Series(xs).sort_values(kind='stable')", [], ["pd.Series(xs)"]),
        (
            FRAME,
            [f"{FRAME}[['y', 'x']]", f"{FRAME}.to_dict('list')", f"{FRAME}.astype(float)"],
            [f"{FRAME}.set_axis(['y', 'x'], axis=1)", f"{FRAME}.to_numpy()"],
        ),
        (
            f"{FRAME}.sort_values('x', kind='stable')",
            [f"{FRAME}.sort_values('x', kind='stable').reset_index(drop=True)"],
            [FRAME],
        ),
        (
            f"{FRAME}.groupby('x').sum()",
            [f"{FRAME}.groupby('x', sort=False).sum()"],
            [f"{FRAME}.groupby('x').sum().reset_index(drop=True)"],
        ),
        (
            "pd.cut(xs, [-1, 5, 20]).value_counts()",
            ["pd.cut(xs, [-1, 5, 20]).value_counts()[::-1]"],
            ["pd.cut(xs, [-1, 6, 20]).value_counts()"],
        ),
        ("np.outer(xs, xs)", ["[[a * b for b in xs] for a in xs]"], ["np.outer(xs, xs).ravel()"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_keys_sets_and_labels_count_and_types_do_not(sandbox, solution, right, wrong):
    scores = {each: score(sandbox, solution, each, LISTS) for each in [solution, *right, *wrong]}
    assert scores == dict.fromkeys([solution, *right], 1) | dict.fromkeys(wrong, 0)


SMALL = [[0.01, 0.02, 0.03], [0.1, 0.02, 0.03, 0.5], [0.001, 0.05]]
ORDINARY = [[0.3, 0.5], [0.9, 0.7, 0.1], [0.123, 0.7]]
CONSTANT = [[0.1] * 3, [0.7] * 3, [1.1] * 7]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("math.exp(sum(math.log(x) if x else -math.inf for x in xs))", 1),
        ("0", 1 / 4),
        ("-math.prod(xs) / 2", 1 / 4),
        ("math.prod(xs) * 1.001", 1 / 4),
        ("math.prod(filter(None, xs))", 3 / 4),
        ("max(math.prod(xs), 1e-12)", 3 / 4),
        ("round(math.prod(xs), 4)", 2 / 4),
    ],
)
def test_small_numbers_are_judged_at_their_own_scale(sandbox, answer, expected):
    groups = SMALL, ORDINARY, [[0.01] * 9, [0.02] * 20], [[0.0, 0.01, 0.001]]
    assert score(sandbox, "math.prod(xs)", answer, *groups) == expected


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        ("np.var(xs)", "statistics.pvariance(xs)"),
        ("statistics.pvariance(xs)", "np.var(xs)"),
        ("np.var(xs)", "np.mean(np.square(xs)) - np.mean(xs) ** 2"),
        ("np.mean(np.square(xs)) - np.mean(xs) ** 2", "statistics.pvariance(xs)"),
        ("list(np.array(xs) - np.mean(xs))", "[x - statistics.mean(xs) for x in xs]"),
    ],
)
def test_rounding_noise_around_a_true_zero_passes(sandbox, solution, answer):
    assert score(sandbox, solution, answer, ORDINARY, CONSTANT) == 1
    assert score(sandbox, solution, answer, SMALL, CONSTANT) == 1


@pytest.mark.parametrize("shape", ["(sum(xs), {})", "dict(total=sum(xs), likelihood={})"])
def test_a_small_number_beside_a_large_one_is_judged_too(sandbox, shape):
    solution = shape.format("math.prod(xs)")
    assert score(sandbox, solution, shape.format("np.prod(xs[::-1])"), SMALL) == 1
    assert score(sandbox, solution, shape.format("0.0"), SMALL) == 0


@pytest.mark.parametrize(
    ("settings", "answer", "expected"),
    [
        ("", "sum(xs) + 0.01", 0),
        ("tolerance = 0.01", "sum(xs) + 0.01", 1),
        ("tolerance = 0.01", "sum(xs) + 0.011", 0),
        ("tolerance = 1e-9", "sum(xs) + 1e-6", 0),
        ("relative_tolerance = 0.05", "sum(xs) * 1.04", 1),
        ("relative_tolerance = 0.05", "sum(xs) * 1.06", 0),
    ],
)
def test_a_teacher_can_set_the_tolerance(sandbox, settings, answer, expected):
    assert score(sandbox, "sum(xs)", answer, ORDINARY, settings=settings) == expected


def test_a_teacher_can_say_whether_rows_have_an_order(sandbox):
    assert score(sandbox, COUNTS, f"{COUNTS}[::-1]", LISTS, settings="ordered = true") == 0
    sorting = f"{COUNTS}.sort_values()"
    assert score(sandbox, sorting, COUNTS, LISTS, settings="ordered = false") == 1


@pytest.mark.parametrize(
    ("solution", "settings", "judge"),
    [
        ("len(xs) > 0", "", ""),
        ("sum(xs)", "tolerance = 0.5", ""),
        ("xs[:1]", "", "def judge(arguments, expected, answer): return isinstance(answer, list)"),
    ],
)
def test_the_check_refuses_a_task_that_a_constant_passes(sandbox, solution, settings, judge):
    files = task_with(source(solution), [ORDINARY], settings) | {"judge.py": judge}
    [finding] = findings(files, sandbox)
    assert finding.endswith("constant-passes")
    assert findings(task_with(source("math.prod(xs)"), [SMALL]), sandbox) == []


def test_mistakes_with_small_answers_are_told_apart(sandbox):
    entry = '[[mistakes]]\nname = "{}"\ntitle = "T"\nadvice = "A"\n'
    files = task_with(source("math.prod(xs)"), [SMALL])
    files["task.toml"] += entry.format("half") + entry.format("twice")
    files["wrong/half.py"] = source("math.prod(xs) / 2")
    files["wrong/twice.py"] = source("math.prod(xs) * 2")
    assert findings(files, sandbox) == []
    answers = "np.prod(xs) / 2", "np.prod(xs) * 2", "0"
    named = [marked(files, source(answer), sandbox)[0].mistakes for answer in answers]
    assert named == [("half",), ("twice",), ()]


@pytest.mark.parametrize(
    ("settings", "test"),
    [
        ("", "answer == [{'9': [1, 2]}, {(1, 2): [0, 1]}, [5]]"),
        (
            "typed_judge = true",
            "[answer[0], answer[1][1, 2].dtype, answer[2].loc[7]] == [{9: {1, 2}}, 'int8', 5]",
        ),
    ],
)
def test_a_judge_gets_plain_values_unless_it_asks_for_typed_ones(sandbox, settings, test):
    value = "({9: {1, 2}}, {(1, 2): np.arange(2, dtype='int8')}, pd.Series([5], [7]))"
    judge = {"judge.py": f"def judge(arguments, expected, answer): return bool({test})"}
    assert score(sandbox, value, value, LISTS, settings=settings, **judge) == 1


@pytest.mark.parametrize(
    ("solution", "shown"),
    [
        ("dict(Counter(zip(xs, xs[1:])))", "{(1, 0): 1}"),
        ("set(xs), np.array(xs)", "({0, 1}, array([1, 0]))"),
        ("pd.Series(xs, ['a', 'b'])", "Series([1, 0], index=['a', 'b'])"),
        (FRAME, "DataFrame([[1, -1], [0, 0]], columns=['x', 'y'])"),
    ],
)
def test_values_are_shown_as_python_prints_them(sandbox, solution, shown):
    _, found, _ = marked(task_with(source(solution), [[[1, 0]]]), source("{2: (3,)}"), sandbox)
    assert [message.render() for message in found.explanation] == [
        f"The right answer is `{shown}`.",
        "Your function returned `{2: (3,)}`.",
    ]


@pytest.mark.parametrize(
    ("solution", "wrong"),
    [
        ("math.prod(xs)", "0"),
        ("{1: math.prod(xs)}", "{1: 0}"),
        ("{round(100 * x) for x in xs}", "{1}"),
        ("pd.Series(xs, range(5, 5 + len(xs)))", "pd.Series(xs)"),
        ("np.outer(xs, xs)", "np.outer(xs, xs) * 1.01"),
    ],
)
def test_the_pasted_test_agrees_with_the_marking(sandbox, solution, wrong):
    test = marked(task_with(source(solution), [SMALL]), source(wrong), sandbox)[1].test
    exec(source(solution) + test, {"__name__": "__main__"})
    with pytest.raises((AssertionError, KeyError)):
        exec(source(wrong) + test, {"__name__": "__main__"})
