"""Nested dictionaries, a running best gain, and constant attributes in place of used ones."""

from collections import Counter
from math import log2


def entropy(rows):
    counts = Counter(label for _, label in rows)
    return -sum(n / len(rows) * log2(n / len(rows)) for n in counts.values())


def build(rows):
    node = {"label": Counter(label for _, label in rows).most_common(1)[0][0]}
    if entropy(rows) == 0:
        return node
    best_gain = -1
    for attribute in range(len(rows[0][0])):
        values = sorted({features[attribute] for features, _ in rows})
        if len(values) < 2:
            continue
        parts = {v: [row for row in rows if row[0][attribute] == v] for v in values}
        gain = entropy(rows) - sum(len(p) / len(rows) * entropy(p) for p in parts.values())
        if gain > best_gain:
            best_gain, node["attribute"], node["parts"] = gain, attribute, parts
    if "parts" in node:
        node["children"] = {value: build(part) for value, part in node["parts"].items()}
    return node


def id3(examples, queries):
    tree, labels = build(examples), []
    for query in queries:
        node = tree
        while "children" in node and query[node["attribute"]] in node["children"]:
            node = node["children"][query[node["attribute"]]]
        labels.append(node["label"])
    return labels
