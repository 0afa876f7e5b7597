"""Decision trees: growing, pruning, checking and exporting them.

Start with `growing`, then `admissible`. `screening` and `routing` only make them fast.
"""

from algorithms.trees.admissible import admissible_labels, id3_labels, options_at
from algorithms.trees.checking import Flaw, as_plain, check_tree
from algorithms.trees.growing import grow_tree, id3
from algorithms.trees.nodes import Node, walk
from algorithms.trees.pruning import prune
from algorithms.trees.rules import as_rules
from algorithms.trees.saving import as_json, from_json
from algorithms.trees.source import as_python
from algorithms.trees.steps import growth_steps
from algorithms.trees.stopping import Stopping
from algorithms.trees.tree import Tree

__all__ = [
    "Flaw",
    "Node",
    "Stopping",
    "Tree",
    "admissible_labels",
    "as_json",
    "as_plain",
    "as_python",
    "as_rules",
    "check_tree",
    "from_json",
    "grow_tree",
    "growth_steps",
    "id3",
    "id3_labels",
    "options_at",
    "prune",
    "walk",
]
