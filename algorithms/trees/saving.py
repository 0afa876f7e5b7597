"""A tree as JSON, and back.

Nodes stand in one list, root first, and a branch gives its child's place in that list. So a deep
tree makes no deep JSON. Thresholds are strings, which no reader rounds.
"""

import json
import re
from fractions import Fraction
from itertools import count
from math import isfinite
from typing import Any

from algorithms.errors import InputError
from algorithms.exact import Exact, exact
from algorithms.splits import ABOVE, AT_MOST
from algorithms.table import Column
from algorithms.trees.nodes import Node
from algorithms.trees.text import in_full
from algorithms.trees.tree import Tree

FORMAT = "tiebreak-tree-1"
_THRESHOLD = re.compile(r"-?[0-9]+([./][0-9]+)?")


def as_json(tree: Tree) -> str:
    return json.dumps(as_document(tree))


def as_document(tree: Tree) -> dict[str, Any]:
    """What `as_json` writes, as lists and dicts."""
    numbers, nodes = count(1), []
    for node in tree.routes.nodes:
        entry: dict[str, Any] = {"weights": [_plain(weight) for weight in node.weights]}
        if not node.is_leaf:
            entry["attribute"] = tree.attributes[node.attribute].name
            entry["threshold"] = None if node.threshold is None else in_full(node.threshold)
            entry["branches"] = [[value, next(numbers)] for value in node.branches]
            entry["tied"] = bool(node.tied)
        nodes.append(entry)
    return {
        "format": FORMAT,
        "attributes": [
            {"name": column.name, "values": None if column.numeric else list(column.values)}
            for column in tree.attributes
        ],
        "target": {"name": tree.target.name, "values": list(tree.classes)},
        "mix_missing": tree.mix_missing,
        "nodes": nodes,
    }


def from_json(text: str | bytes) -> Tree:
    """The tree that `as_json` wrote. Anything else is refused, and nothing in it is ever run."""
    try:
        return _read_tree(json.loads(text))
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"A saved tree must be whole, but this one lacks {error}.") from error
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise InputError(f"A saved tree must be JSON in the format {FORMAT}.") from error


def _read_tree(document: Any) -> Tree:
    _require(document["format"] == FORMAT, f"be in the format {FORMAT}")
    columns = list(map(_read_column, document["attributes"]))
    target = _read_column(document["target"])
    indexes = {column.name: index for index, column in enumerate(columns)}
    _require(0 < len(indexes) == len(columns), "have attributes, each with a name of its own")
    keys = [{None, *((AT_MOST, ABOVE) if col.numeric else col.values)} for col in columns]
    thresholds: list[set[Exact]] = [set() for _ in columns]
    unclaimed: dict[int, Node] = {}
    for number, entry in reversed(list(enumerate(document["nodes"]))):
        weights = _read_weights(entry["weights"], target)
        if "branches" not in entry:
            unclaimed[number] = Node(weights)
            continue
        attribute = indexes[entry["attribute"]]
        threshold = _read_threshold(entry["threshold"]) if columns[attribute].numeric else None
        thresholds[attribute] |= set() if threshold is None else {threshold}
        branches = _read_branches(entry["branches"], keys[attribute], unclaimed)
        unclaimed[number] = Node(weights, attribute, branches, threshold, entry["tied"] is True)
    _require(list(unclaimed) == [0], "have one root, which comes first")
    _require(any(unclaimed[0].weights), "have rows at its root")
    # Of a numeric column's values, the tree knows only its thresholds.
    attributes = [
        Column(column.name, True, tuple(sorted(cuts))) if column.numeric else column
        for column, cuts in zip(columns, thresholds, strict=True)
    ]
    return Tree(tuple(attributes), target, unclaimed[0], document["mix_missing"] is True)


def _read_column(entry: Any) -> Column:
    name, numeric, values = entry["name"], entry["values"] is None, tuple(entry["values"] or ())
    _require(
        all(isinstance(text, str) for text in (name, *values)), "have names and values as text"
    )
    _require(len(set(values)) == len(values), "list each value once")
    return Column(name, numeric, values)


def _read_weights(weights: Any, target: Column) -> tuple[float, ...]:
    _require(len(weights) == len(target.values), "have a weight for each class at each node")
    _require(isfinite(sum(weights)) and min(weights) >= 0, "have finite weights of at least 0")
    return tuple(weights)


def _read_threshold(text: Any) -> Exact:
    _require(bool(_THRESHOLD.fullmatch(text)), 'have thresholds such as "2.5" or "1/3"')
    float(threshold := Fraction(text))  # Overflows for a number that no table could hold.
    return exact(threshold)


def _read_branches(
    pairs: Any, keys: set[str | None], unclaimed: dict[int, Node]
) -> dict[str | None, Node]:
    branches: dict[str | None, Node] = {}
    for value, child in pairs:
        _require(value in keys and value not in branches, "have at most one branch for each value")
        _require(child in unclaimed, "have each node under one parent, which comes before it")
        branches[value] = unclaimed.pop(child)
    _require(any(any(child.weights) for child in branches.values()), "have rows under each test")
    return branches


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise InputError(f"A saved tree must {rule}.")


def _plain(weight: float) -> float:
    return int(weight) if weight == int(weight) else float(weight)
