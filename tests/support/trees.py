"""Growing a tree on the page, by the controls that a student uses."""

import json


def _compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def node(page, *path):
    """The drop-down list of the node that these branches lead to."""
    return page.locator(f".grower select[data-path={_compact(_compact(path))}]")


def grow(page, typed_text):
    """Build the answer that `TreeField.write` gives as text."""
    waiting = [((), json.loads(typed_text))]
    while waiting:
        path, written = waiting.pop()
        is_test = isinstance(written, list)
        node(page, *path).select_option(value=_compact(written[:-1] if is_test else written))
        if is_test:
            waiting += [((*path, key), child) for key, child in written[-1].items()]
