"""A k-d tree finds the nearest rows without measuring the distance to every row.

Each node holds one point, and cuts space there along one axis. A search goes first to the query's
side of the cut. It then skips the other side if the cut itself is further away than the
neighbours that it already has.

>>> tree = build([(2, 3), (5, 4), (9, 6), (4, 7), (8, 1), (7, 2)])
>>> found = search(tree, (9, 2))
>>> found.neighbourhood.with_all_tied, found.visited, found.pruned
((4,), (5, 2, 4), (1,))
"""

from bisect import insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from algorithms.errors import InputError
from algorithms.exact import Exact, Number, exact
from algorithms.knn import Neighbourhood, check_k, neighbourhood


@dataclass(frozen=True)
class Node:
    """On its axis, no point to the left is above this one, and none to the right is below it."""

    row: int
    point: tuple[Exact, ...]
    axis: int
    left: "Node | None" = None
    right: "Node | None" = None

    @property
    def cut(self) -> Exact:
        return self.point[self.axis]

    def nodes(self) -> Iterator["Node"]:
        """This node, then those to its left, then those to its right."""
        yield self
        for child in filter(None, (self.left, self.right)):
            yield from child.nodes()


@dataclass(frozen=True)
class Visit:
    """The search measured the squared distance to a node."""

    node: Node
    distance: Exact


@dataclass(frozen=True)
class Crossing:
    """The search decided whether to look at `far`, the branch beyond a node's cut.

    `gap` is the squared distance to the cut. `reach` is that to the k-th nearest row so far, or
    None if fewer than k have been seen.
    """

    node: Node
    far: Node
    gap: Exact
    reach: Exact | None
    pruned: bool


@dataclass(frozen=True)
class Search:
    steps: tuple[Visit | Crossing, ...]
    neighbourhood: Neighbourhood

    @property
    def visited(self) -> tuple[int, ...]:
        """The rows that were measured, in order."""
        return tuple([step.node.row for step in self.steps if isinstance(step, Visit)])

    @property
    def pruned(self) -> tuple[int, ...]:
        """The row at the top of each branch that was skipped."""
        return tuple([s.far.row for s in self.steps if isinstance(s, Crossing) and s.pruned])


def build(points: Sequence[Sequence[Number]]) -> Node:
    """Cut at the median, along each axis in turn.

    Of two middle points the upper is taken, and points with the same coordinate keep row order.
    """
    if len(points) == 0 or len(points[0]) == 0:
        raise InputError("A k-d tree needs at least one point, with at least one coordinate.")
    axes = len(points[0])
    exact_points = [_exact_point(point, axes) for point in points]

    def grow(rows: list[int], axis: int) -> Node:
        rows = sorted(sorted(rows), key=lambda row: exact_points[row][axis])
        middle = len(rows) // 2
        sides = rows[:middle], rows[middle + 1 :]
        left, right = [grow(side, (axis + 1) % axes) if side else None for side in sides]
        return Node(rows[middle], exact_points[rows[middle]], axis, left, right)

    return grow(list(range(len(points))), axis=0)


def search(tree: Node, query: Sequence[Number], k: int = 1, *, all_ties: bool = True) -> Search:
    """Find the k nearest rows. A query that lies on a cut goes right first.

    A cut exactly as far away as the k-th neighbour may hide a tied row, but no nearer one. With
    `all_ties` the search crosses it. Without, it prunes, and finds just one right set of rows.
    """
    wanted = _exact_point(query, len(tree.point))
    if not hasattr(k, "__index__") or k < 1:
        check_k(k, len(list(tree.nodes())))
    steps: list[Visit | Crossing] = []
    distances: dict[int, Exact] = {}
    nearest: list[Exact] = []

    def visit(node: Node) -> None:
        distance = sum((a - b) ** 2 for a, b in zip(node.point, wanted, strict=True))
        steps.append(Visit(node, distance))
        distances[node.row] = distance
        insort(nearest, distance)
        del nearest[k:]

        offset = wanted[node.axis] - node.cut
        near, far = (node.left, node.right) if offset < 0 else (node.right, node.left)
        if near:
            visit(near)
        if far:
            gap, reach = offset**2, nearest[-1] if len(nearest) == k else None
            pruned = reach is not None and (gap > reach if all_ties else gap >= reach)
            steps.append(Crossing(node, far, gap, reach, pruned))
            if not pruned:
                visit(far)

    visit(tree)
    return Search(tuple(steps), _nearest_of(distances, k))


def _nearest_of(distances: dict[int, Exact], k: int) -> Neighbourhood:
    rows = sorted(distances)
    found = neighbourhood([distances[row] for row in rows], k)
    certain, tied = (tuple([rows[at] for at in places]) for places in (found.certain, found.tied))
    return Neighbourhood(certain, tied, found.seats)


def _exact_point(point: Sequence[Number], axes: int) -> tuple[Exact, ...]:
    if len(point) != axes:
        raise InputError(f"Each point needs {axes} coordinates, but one has {len(point)}.")
    return tuple(map(exact, point))
