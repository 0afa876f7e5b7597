"""Lower medians, equal values on the right, and a fresh best in each branch. Crosses ties."""

import math


def kd_search(points, query):
    def grow(rows, depth):
        if not rows:
            return None
        value = {row: points[row][depth % len(query)] for row in rows}
        top = sorted(rows, key=value.get)[(len(rows) - 1) // 2]
        below = [row for row in rows if value[row] < value[top]]
        rest = [row for row in rows if value[row] >= value[top] and row != top]
        return [top, grow(below, depth + 1), grow(rest, depth + 1)]

    def closest(node, depth):
        if not node:
            return math.inf, None
        row, near, far = node
        offset = query[depth % len(query)] - points[row][depth % len(query)]
        if offset > 0:
            near, far = far, near
        best = min(closest(near, depth + 1), (math.dist(points[row], query), row))
        visited.append(row)
        return min(best, closest(far, depth + 1)) if abs(offset) <= best[0] else best

    tree, visited = grow(list(range(len(points))), 0), []
    return tree, visited, closest(tree, 0)[1]
