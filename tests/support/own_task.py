"""The authoring guide's example task, read from the page."""

import re
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/authoring/code-tasks.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL))

FIRST_LABEL = "def majority(rows):\n    first, *rest = rows\n    return first\n"
LAST_OF_THE_TIED = "def majority(labels):\n    return max(labels[::-1], key=labels.count)\n"
SHOUTS = "def majority(labels):\n    return 'ODD'\n"


def changed(path, old, new, files=FILES):
    assert old in files[path]
    return files | {path: files[path].replace(old, new)}


def judge_that(does):
    """It does that only for an answer which no check thinks of."""
    return changed(
        "judge.py", "    [labels]", f"    if answer == 'ODD':\n        {does}\n    [labels]"
    )
