"""Always opens the branch whose cell is nearest, in float32."""

import numpy as np


def kd_search(points, query):
    points, query = np.array(points, np.float32), np.array(query, np.float32)

    def grow(rows, axis):
        if len(rows) == 0:
            return None
        rows = rows[np.argsort(points[rows, axis])]
        middle, axis = len(rows) // 2, (axis + 1) % len(query)
        return rows[middle], grow(rows[:middle], axis), grow(rows[middle + 1 :], axis)

    tree = grow(np.arange(len(points)), 0)
    waiting, visited, best = [(np.zeros(len(query)), tree, 0)], [], (np.inf, None)
    while waiting:
        waiting.sort(key=lambda entry: -entry[0].sum())
        gaps, node, axis = waiting.pop()
        if node is None or gaps.sum() >= best[0]:
            continue
        row, left, right = node
        visited.append(row)
        best = min(best, (((points[row] - query) ** 2).sum(), row))
        offset, beyond = query[axis] - points[row, axis], gaps.copy()
        beyond[axis] = offset**2
        near, far = (left, right) if offset < 0 else (right, left)
        axis = (axis + 1) % len(query)
        waiting += [(beyond, far, axis), (gaps, near, axis)]
    return tree, np.array(visited), best[1]
