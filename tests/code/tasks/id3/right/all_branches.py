"""A branch for every value in the table, the last of tied attributes, and the last label."""

import math


def bits(labels):
    return sum(labels.count(c) * math.log(len(labels) / labels.count(c)) for c in set(labels))


def id3(examples, queries):
    def left(rows, column):
        values = {x[column] for x, _ in rows}
        return sum(bits([y for x, y in rows if x[column] == value]) for value in values)

    def grow(rows, unused, inherited):
        labels = sorted((y for _, y in rows), reverse=True)
        majority = max(labels, key=labels.count, default=inherited)
        if len(set(labels)) <= 1 or not unused:
            return lambda query: majority
        column = min(sorted(unused, reverse=True), key=lambda column: left(rows, column))
        children = {
            value: grow(
                [row for row in rows if row[0][column] == value], unused - {column}, majority
            )
            for value in {x[column] for x, _ in examples}
        }
        return lambda query: children.get(query[column], lambda _: majority)(query)

    return tuple(map(grow(examples, set(range(len(queries[0]))), None), queries))
