"""Decision trees: growing, pruning, checking and exporting them."""

from algorithms.trees.nodes import Node, walk
from algorithms.trees.tree import Tree

__all__ = ["Node", "Tree", "walk"]
