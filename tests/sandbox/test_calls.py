import math

import pytest

from sandbox import Calls, Crashed, NotPlain, NotRun, OverLimit, Program, Raised, Returned, Sandbox

EVALUATE = """
    import enum, numpy as np
    from collections import Counter, defaultdict, deque, namedtuple
    from decimal import Decimal
    from fractions import Fraction
    def f(expression): return eval(expression)
"""


@pytest.mark.parametrize(
    ("expression", "plain"),
    [
        ("np.array(['a', 'b'])[1]", "b"),
        ("np.int64(3)", 3),
        ("np.float32(0.5)", 0.5),
        ("np.longdouble(0.5)", 0.5),
        ("np.True_", True),
        ("np.array('a')", "a"),
        ("np.eye(2)", [[1.0, 0.0], [0.0, 1.0]]),
        ("np.array([Fraction(1, 2), 'a'], dtype=object)", [0.5, "a"]),
        ("(1, range(2), deque([None]))", [1, [0, 1], [None]]),
        ("namedtuple('Row', 'x label')(1, 'a')", [1, "a"]),
        ("{'b', 'a'}", ["a", "b"]),
        ("Counter('aab')", {"a": 2, "b": 1}),
        ("{np.str_('a'): Decimal('0.25'), np.int8(2): 0}", {"a": 0.25, "2": 0}),
        ("{'a': 1}.values()", [1]),
        ("enum.Enum('Label', {'HIT': 'hit'}, type=str).HIT", "hit"),
        ("-np.inf", -math.inf),
        ("Decimal('NaN')", math.nan),
        ("'\\ud800\\0'", "??"),
    ],
)
def test_answers_come_out_as_plain_values(answer, expression, plain):
    assert repr(answer(EVALUATE, expression)) == repr(Returned(plain))


@pytest.mark.parametrize(
    ("expression", "type_name"),
    [("lambda: 1", "function"), ("[1j]", "complex"), ("{range(2): 3}", "range")],
)
def test_it_names_the_type_that_has_no_plain_form(answer, expression, type_name):
    assert answer(EVALUATE, expression) == NotPlain(type_name)


def test_arguments_keep_their_types(answer):
    examples = [([1, 0.1, -2.0], "żółć")]
    assert answer("f = repr", examples) == Returned(repr(examples))


def test_each_call_gets_fresh_arguments_and_changes_are_noted(loaded):
    run, _ = loaded("def f(rows, change):\n    rows[0] += [f] * change\n    return len(rows[1])")
    row = [1.5]
    calls = Calls.of([([row, row], 1), ([row, row], 0)])
    expected = [Returned(1, changed_arguments=True), Returned(1, changed_arguments=False)]
    assert run.call(calls) == run.call(calls) == expected


def test_an_exception_comes_with_the_programs_innermost_line(loaded):
    run, _ = loaded("""
        import statistics
        def vote(labels):
            return statistics.mode(labels)
        def f(labels):
            return vote(labels)
    """)
    assert run.call([[[]], [["a"]]]) == [
        Raised("StatisticsError", "no mode for empty data", 3),
        Returned("a"),
    ]


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [("while True: pass", OverLimit("cpu")), ("os._exit(3)", Crashed("exit", 3))],
)
def test_answers_before_a_hang_or_crash_are_kept(loaded, ending, outcome):
    source = f"import os\ndef f(n):\n    if n == 2:\n        {ending}\n    return n"
    run, _ = loaded(source, cpu_seconds=0.1)
    assert run.call([[0], [1], [2], [3]]) == [Returned(0), Returned(1), outcome, NotRun()]
    assert run.call([[0]]) == [NotRun()]


def test_time_is_shared_by_all_batches_of_a_run(loaded):
    source = """
        from time import process_time
        def f():
            until = process_time() + 0.05
            while process_time() < until: pass
    """
    run, _ = loaded(source, cpu_seconds=0.2)
    outcomes = [run.call([()])[0] for _ in range(10)]
    assert outcomes[0] == Returned(None)
    assert OverLimit("cpu") in outcomes


def test_a_run_goes_on_after_too_much_memory_or_too_long_an_answer(loaded):
    run, _ = loaded("def f(n): return 'x' * n", answer_bytes=100)
    assert run.call([[10**12], [99], [98]]) == [
        OverLimit("memory"),
        OverLimit("answer"),
        Returned("x" * 98),
    ]


def test_batches_larger_than_a_pipe_pass_both_ways(loaded):
    run, _ = loaded("def f(text): return text")
    texts = [str(n) * 500 for n in range(1000)] + ["x" * 500_000]
    assert run.call([[text] for text in texts]) == [Returned(text) for text in texts]


def test_prints_are_kept_only_when_asked_for(loaded):
    run, _ = loaded("def f(text): print(text)", print_characters=5)
    assert [outcome.prints for outcome in run.call([["hidden"]])] == [""]
    assert [o.prints for o in run.call([["a"], ["b" * 99]], prints=True)] == ["a\n", "bbbbb"]


def test_the_worst_prints_do_not_count_against_the_answer(loaded):
    run, _ = loaded(
        "def f():\n    print('\\1' * 999)\n    return 1", answer_bytes=9, print_characters=9
    )
    assert run.call([()], prints=True) == [Returned(1, prints="\1" * 9)]


def test_printing_to_a_buffer_still_works_when_prints_are_dropped(answer):
    source = """
        import contextlib, io, sys
        sys.stdout.reconfigure(encoding="utf-8")
        def f():
            with contextlib.redirect_stdout(io.StringIO()) as buffer:
                print("a")
            print("b", file=buffer)
            return buffer.getvalue()
    """
    assert answer(source) == Returned("a\nb\n")


def test_chance_repeats_on_another_server(answer):
    source = b"""import random, numpy as np
def f():
    return [random.random(), random.Random().random(), random.seed(), random.random(), hash("a"),
            np.random.rand(), np.random.default_rng().random(), np.random.RandomState().rand()]
"""
    with Sandbox() as other, other.run() as run:
        run.load(Program("upload.py", source), function="f")
        [elsewhere] = run.call([()])
    assert isinstance(elsewhere, Returned)
    assert answer(source) == answer(source) == elsewhere


def test_a_run_leaves_nothing_for_the_next(answer):
    source = "import math\ndef f():\n    math.pi += 1\n    return math.pi"
    assert answer(source) == answer(source) == Returned(math.pi + 1)
