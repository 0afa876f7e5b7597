import json
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from algorithms.criteria import Criterion
from algorithms.errors import InputError
from algorithms.table import Table
from algorithms.trees import (
    Flaw,
    Node,
    Stopping,
    Tree,
    admissible_labels,
    as_plain,
    check_tree,
    grow_tree,
    growth_steps,
    id3,
    id3_labels,
    prune,
    screening,
)
from exercises.tables import built_in, read_table
from tests.support.published import ORACLE, published_split

WACHSTUM = built_in("wachstum")
WEATHER = built_in("weather.nominal")
XOR = Table.from_rows("abc", [["0", "0", "n"], ["0", "1", "y"], ["1", "0", "y"], ["1", "1", "n"]])

quick = settings(derandomize=True, deadline=None, max_examples=120)
criteria = st.sampled_from(Criterion)
NOMINAL, NUMERIC = ["a", "b", "c", None], [-1, 0.1, 0.3, 2, None]


@st.composite
def tables(draw, kinds=(NOMINAL, NUMERIC)):
    """Two rows of different classes come first, and fix each column's kind."""
    columns = draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=3))
    cells = st.tuples(*map(st.sampled_from, columns), st.sampled_from("xyz"))
    first = [[*(values[i] for values in columns), "xy"[i]] for i in range(2)]
    rows = first + draw(st.lists(cells, min_size=2, max_size=14))
    return Table.from_rows([*"pqr"[: len(columns)], "class"], rows), columns


def cut(name, threshold, at_most, above):
    return (name, threshold, {"<=": at_most, ">": above})


def flaws(table, tree, *rules):
    return [(str(fault.place), fault.flaw) for fault in check_tree(table, tree, *rules).faults]


def test_id3_grows_the_textbook_weather_tree():
    assert as_plain(id3(WEATHER)) == (
        "outlook",
        {
            "sunny": ("humidity", {"high": "no", "normal": "yes"}),
            "overcast": "yes",
            "rainy": ("windy", {"FALSE": "yes", "TRUE": "no"}),
        },
    )


def test_id3_splits_at_zero_gain_and_marks_the_tie():
    predictions = id3(XOR).predict(XOR)
    assert predictions.labels == list(XOR.labels)
    assert predictions.tied.all()
    assert not id3(WEATHER).predict(WEATHER).tied.any()


def test_an_unseen_value_gets_the_majority_of_its_node():
    queries = [["fog", "hot", "high", "TRUE"], ["sunny", "hot", "damp", "TRUE"], [None] * 4]
    predictions = id3(WEATHER).predict(queries)
    assert predictions.labels == ["yes", "no", "yes"]
    assert predictions.scores[1].tolist() == [0.6, 0.4]


@pytest.mark.parametrize("criterion", ["errors", "gain", "gini"])
def test_the_published_wachstum_queries_get_their_published_labels(criterion):
    queries = [("trocken", "neutral", 7), ("feucht", "alkalisch", 7)]
    assert grow_tree(WACHSTUM, criterion).predict(queries).labels == ["gut", "schlecht"]


def test_five_splits_tie_under_trocken():
    _, trocken, *_ = growth_steps(WACHSTUM, grow_tree(WACHSTUM, "errors"), "errors")
    assert str(trocken.place) == "Feuchte = trocken"
    assert (len(trocken.choice.best_splits), trocken.choice.best[0].score) == (5, 3)


def test_the_mushroom_tree_gets_all_2438_test_rows_right():
    train, test = published_split("mushroom")
    assert (id3(train).predict(test).codes == test.label_codes).sum() == 2438


@quick
@given(tables(), criteria)
def test_each_node_takes_the_first_of_the_exactly_best_splits(drawn, criterion):
    table, _ = drawn
    tree = grow_tree(table, criterion)
    assert check_tree(table, tree, criterion).admissible
    for step in growth_steps(table, tree, criterion):
        first, *others = step.choice.best_splits
        node = step.node
        assert (node.attribute, node.tied) == (first.attribute, bool(others))
        assert node.threshold == (first.threshold and first.threshold.midpoint)
        assert [(v, child.weights) for v, child in node.branches.items()] == [
            (branch.value, branch.counts) for branch in first.branches
        ]


@pytest.mark.parametrize("criterion", Criterion)
def test_a_table_too_large_for_one_block_still_gets_an_admissible_tree(criterion):
    rng = np.random.default_rng(0)
    numbers = rng.integers(6, size=(90, 40)).tolist()
    rows = [[*row[:20], *map(str, row[20:])] for row in numbers]
    # Unused classes count towards the size of a block.
    table = Table.from_rows(
        list(map(str, range(40))), rows, declared={"39": [*map(str, range(90))]}
    )
    assert len(list(screening.blocks_of(table))) > 2
    assert check_tree(table, grow_tree(table, criterion), criterion).admissible


@pytest.mark.parametrize("criterion", Criterion)
def test_where_no_cut_gains_anything_the_lowest_is_taken(criterion):
    table = Table.from_rows("xc", [[row // 2, "ab"[row % 2]] for row in range(20)])
    tree = grow_tree(table, criterion)
    assert (tree.root.threshold, tree.root.tied, tree.depth) == (Fraction(1, 2), True, 9)


def test_numbers_that_floats_cannot_tell_apart_are_cut_exactly():
    low, high = 10**17, 10**17 + 1
    tree = id3(Table.from_rows("xc", [[low, "a"], [high, "b"]]))
    assert tree.root.threshold == low + Fraction(1, 2)
    assert tree.predict([[low], [high], [tree.root.threshold]]).labels == ["a", "b", "a"]


def test_a_threshold_owes_nothing_to_rows_outside_the_training_set():
    table = Table.from_rows("xc", [[0, "a"], [10, "b"], [1, "b"]])
    assert id3(table.subset([0, 1])).root.threshold == 5


def test_each_limit_stops_growth_just_past_its_value():
    assert [grow_tree(WEATHER, max_depth=depth).depth for depth in range(4)] == [0, 1, 2, 2]
    assert [grow_tree(WEATHER, min_rows=rows).depth for rows in (5, 6, 14, 15)] == [2, 1, 1, 0]
    assert [grow_tree(WEATHER, min_improvement=g).depth for g in (0.2467, 0.2468)] == [2, 0]
    assert [grow_tree(WACHSTUM, "errors", min_improvement=e).depth for e in (3, 4)] == [1, 0]


@pytest.mark.parametrize(
    ("table", "options", "rule"),
    [
        (WEATHER, {"max_depth": -1}, "at least 0"),
        (WEATHER, {"min_improvement": float("nan")}, "finite"),
        (WEATHER, {"criterion": "luck"}, "must be one of"),
        (XOR.subset([1, 2]), {}, "two classes"),
        (XOR.subset([]), {}, "one row"),
    ],
)
def test_bad_input_is_refused_by_name(table, options, rule):
    with pytest.raises(InputError, match=rule):
        grow_tree(table, **options)


def test_a_missing_value_can_mix_the_branches_that_are_not_empty():
    branches = {"sunny": Node((3, 1)), "overcast": Node((0, 0)), "rainy": Node((0, 2))}
    below = Node((3, 3), 0, branches)
    root = Node((3, 5), 3, {"TRUE": below, "FALSE": Node((0, 2))})
    tree = Tree(WEATHER.attributes, WEATHER.target, root, mix_missing=True)
    queries = [["sunny", None, None, None], ["overcast", None, None, "TRUE"], [None] * 4]
    predictions = tree.predict(queries)
    assert predictions.scores[:, 0] == pytest.approx([6 / 8 * 3 / 4, 1 / 2, 3 / 8])
    assert predictions.tied.tolist() == [False, True, False]


def labels_by_definition(examples, query, unused, criterion):
    """Try every attribute that is left, and every threshold in its gap, with no shortcut."""
    votes = Counter(label for _, label in examples)
    majority = {label for label in votes if votes[label] == max(votes.values())}
    tests = []
    for a in unused:
        values = sorted({row[a] for row, _ in examples} - {None})
        if any(isinstance(value, str) for value in values):
            tests.append((lambda row, a=a: row[a], unused - {a}))
            continue
        for low, high in pairwise(values):
            for t in (low, high - Fraction(1, 1000)):
                tests.append((lambda row, a=a, t=t: None if row[a] is None else row[a] > t, unused))
    if len(votes) == 1 or not tests:
        return majority
    scores = []
    for test, _ in tests:
        counts = Counter((test(row), label) for row, label in examples)
        outcomes = {outcome for outcome, _ in counts}
        scores.append(criterion.score([[counts[o, label] for label in votes] for o in outcomes]))
    found = set()
    for (test, left), score in zip(tests, scores, strict=True):
        if score == criterion.best(scores):
            same = [example for example in examples if test(example[0]) == test(query)]
            found |= labels_by_definition(same, query, left, criterion) if same else majority
    return found


@quick
@given(tables(kinds=(NOMINAL[:3], NUMERIC)), criteria, st.data())
def test_the_admissible_labels_are_those_of_the_definition(drawn, criterion, data):
    table, columns = drawn
    extra = [[*values, "new" if "a" in values else 1] for values in columns]
    query = data.draw(st.tuples(*map(st.sampled_from, extra)))
    exact = [Fraction(str(v)) if isinstance(v, float) else v for v in query]
    [labels] = admissible_labels(table, [query], criterion)
    unused = set(range(len(columns)))
    assert set(labels) == labels_by_definition(table.examples, exact, unused, criterion)
    assert grow_tree(table, criterion).predict([query]).labels[0] in labels


@settings(quick, max_examples=40)
@given(tables(kinds=([0, 1, 2, 4],)), st.sampled_from([("gain", "entropy"), ("gini", "gini")]))
def test_scikit_learn_answers_inside_the_admissible_labels(drawn, names):
    table, columns = drawn
    queries = list(product([0, 2, 3], repeat=len(columns)))
    theirs = DecisionTreeClassifier(criterion=names[1], random_state=0)
    predicted = theirs.fit(table.floats, table.labels).predict(queries)
    for label, labels in zip(predicted, admissible_labels(table, queries, names[0]), strict=True):
        assert label in labels


def test_id3_labels_reads_numbers_as_categories_and_takes_a_single_class():
    examples = [((1,), "a"), ((1,), "a"), ((5,), "b")]
    assert id3_labels(examples, [(5,), (6,)]) == [("b",), ("a",)]
    assert id3_labels(examples[:1], [(6,)]) == [("a",)]


def read_weka(model):
    top, open_tests = {}, []
    for line in model.splitlines()[3:]:
        name, _, rest = line.lstrip("| ").partition(" = ")
        value, _, label = rest.partition(": ")
        depth = line.count("|")
        branches, key = open_tests[depth - 1] if depth else (top, "root")
        branches = branches.setdefault(key, (name, {}))[1]
        open_tests[depth:] = [(branches, value)]
        if label not in ("", "null"):
            branches[value] = label
    return top["root"]


@pytest.mark.skipif(not ORACLE.is_dir(), reason="Weka's results are not here")
@pytest.mark.parametrize("name", ["weather.nominal", "contact-lenses", "restaurant"])
def test_wekas_id3_is_admissible_and_differs_from_ours_only_at_ties(name):
    table = read_table((ORACLE / f"{name}.arff").read_bytes(), f"{name}.arff")
    weka = json.loads((ORACLE / f"{name}.json").read_bytes())["runs"]["Id3"]
    assert check_tree(table, read_weka(weka["full"]["model"])).admissible
    for row, label in enumerate(weka["loo"]["predicted"]):
        train, test = table.subset(np.arange(len(table)) != row), table.subset([row])
        if label in table.classes:  # Weka gives no answer for a value unseen at a node.
            ours = id3(train).predict(test)
            assert label in admissible_labels(train, test)[0]
            assert ours.labels == [label] or ours.tied[0]


@pytest.mark.parametrize("criterion", ["errors", "gain"])
def test_the_published_wachstum_tree_fits_but_is_not_greedy(criterion):
    feucht = {"basisch": "schlecht", "alkalisch": "schlecht"}
    feucht["neutral"] = cut("Temp", 9, "schlecht", "gut")
    trocken = {"alkalisch": "gut", "basisch": cut("Temp", 3, "schlecht", "gut")}
    trocken["neutral"] = cut("Temp", 7, "gut", "schlecht")
    tree = ("Feuchte", {"feucht": ("Säure", feucht), "trocken": ("Säure", trocken)})
    assert check_tree(WACHSTUM, tree, criterion).describe() == (
        "The tree fits the data, but:\n"
        "At Feuchte = feucht: this node is not a best split. Best here: Temp between 8 and 10."
    )


def test_a_threshold_is_judged_by_the_partition_that_it_makes():
    table = Table.from_rows("xc", [[0.1, "a"], [0.3, "b"]])
    verdicts = [check_tree(table, cut("x", t, "a", "b")) for t in (0.09, 0.1, 0.29, 0.3)]
    assert [verdict.admissible for verdict in verdicts] == [False, True, True, False]
    assert [verdict.errors for verdict in verdicts] == [1, 0, 0, 1]


def test_each_node_at_fault_is_named_with_its_flaw():
    again = ("outlook", {"rainy": ("windy", {"FALSE": "no"})})
    needless = ("windy", {"TRUE": "yes", "FALSE": "yes"})
    tree = ("outlook", {"sunny": "no", "overcast": needless, "rainy": again})
    below = "outlook = rainy and outlook = rainy and windy"
    assert flaws(WEATHER, tree) == [
        ("outlook = sunny", Flaw.STOPS_EARLY),
        ("outlook = overcast", Flaw.SPLITS_A_LEAF),
        ("outlook = rainy", Flaw.REUSED),
        (f"{below} = FALSE", Flaw.WRONG_LABEL),
        (f"{below} = TRUE", Flaw.MISSING_BRANCH),
    ]
    assert check_tree(WEATHER, tree).errors == 7


def test_either_tied_split_and_either_tied_label_pass():
    for first, second in ("ab", "ba"):
        inner = [(second, {"0": "ny"[i], "1": "yn"[i]}) for i in range(2)]
        assert flaws(XOR, (first, {"0": inner[0], "1": inner[1]})) == []
    assert flaws(XOR, ("b", {"0": "y", "1": "n"}), "gain", Stopping(max_depth=1)) == []


def test_a_branch_without_rows_must_give_its_parents_majority():
    rows = [["a", "x"], ["a", "x"], ["b", "y"]]
    table = Table.from_rows("pc", rows, declared={"p": "abc"})
    assert flaws(table, ("p", {"a": "x", "b": "y", "c": "x"})) == []
    assert flaws(table, ("p", {"a": "x", "b": "y", "c": "y"})) == [("p = c", Flaw.WRONG_LABEL)]


@pytest.mark.parametrize(
    "tree",
    [
        None,
        (),
        ("Wind", {}),
        ("Temp", {"<=": "gut"}),
        ("Temp", "7", {}),
        ("Temp", float("nan"), {}),
        ("Feuchte", 1, {}),
        ("Feuchte", {"nass": "gut"}),
        ("Feuchte", {"feucht": 3}),
    ],
)
def test_a_malformed_tree_is_bad_input_and_not_a_wrong_answer(tree):
    with pytest.raises(InputError):
        check_tree(WACHSTUM, tree)


def test_pruning_shows_both_error_counts_at_each_test():
    rows = [
        ["sunny", "hot", "normal", "TRUE", "no"],
        ["rainy", "hot", "high", "TRUE", "no"],
        ["overcast", "hot", "high", "TRUE", "maybe"],
    ]
    pruning = prune(id3(WEATHER), Table.from_rows([*WEATHER.names, "play"], rows))
    assert [(str(s.place), s.errors_if_kept, s.errors_if_pruned) for s in pruning.steps] == [
        ("outlook = sunny", 1, 0),
        ("outlook = rainy", 0, 1),
        ("the root", 1, 3),
    ]
    assert as_plain(pruning.tree)[1]["sunny"] == "no"


def prunings(node):
    yield Node(node.weights)
    if node.branches:
        for children in product(*map(prunings, node.branches.values())):
            branches = dict(zip(node.branches, children, strict=True))
            yield Node(node.weights, node.attribute, branches, node.threshold)


@settings(quick, max_examples=60)
@given(tables())
def test_pruning_finds_the_smallest_tree_with_the_fewest_errors(drawn):
    table, _ = drawn
    tree, validation = id3(table.subset(range(len(table) // 2))), table.subset(range(1, len(table)))

    def cost(root):
        candidate = Tree(tree.attributes, tree.target, root)
        return (candidate.predict(validation).codes != validation.label_codes).sum(), candidate.size

    assert cost(prune(tree, validation).tree.root) == min(map(cost, prunings(tree.root)))
