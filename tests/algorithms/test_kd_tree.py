import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms import kd_tree
from algorithms.knn import neighbourhood, squared_distances

seeded = settings(derandomize=True, deadline=None, max_examples=80)
points = st.tuples(st.integers(0, 5), st.sampled_from([0.1, 0.2, 0.3, 1]))


@seeded
@given(st.lists(points, min_size=3, max_size=20), points, st.integers(1, 3))
def test_a_kd_search_finds_what_measuring_every_row_finds(rows, query, k):
    tree, distances = kd_tree.build(rows), squared_distances(rows, query)
    found = kd_tree.search(tree, query, k)
    assert found.neighbourhood == neighbourhood(distances, k)
    skipped = [n.row for top in tree.nodes() if top.row in found.pruned for n in top.nodes()]
    assert sorted([*found.visited, *skipped]) == list(range(len(rows)))
    hasty = kd_tree.search(tree, query, k, all_ties=False).neighbourhood
    assert found.neighbourhood.admits(next(hasty.neighbour_sets()))


def test_a_kd_search_visits_few_rows_in_two_dimensions_and_most_in_twenty():
    def visited(axes):
        query, *rows = np.random.default_rng(0).integers(1000, size=(501, axes)).tolist()
        return len(kd_tree.search(kd_tree.build(rows), query).visited)

    assert visited(2) < 40 < 400 < visited(20)
