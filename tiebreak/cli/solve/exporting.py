"""`--export`: a tree as rules, as JSON or as Python."""

from collections.abc import Callable
from typing import Any

import click

from algorithms.model import Model
from tiebreak.cli.solve.writing import print_text


def export_option(about: str) -> Callable[..., Any]:
    forms = click.Choice(["rules", "json", "python"], case_sensitive=False)
    return click.option("--export", type=forms, help=about)


def print_tree(tree: Model, form: str) -> None:
    from algorithms.trees import Tree, as_json, as_python, as_rules  # Only trees need these.

    assert isinstance(tree, Tree)
    if form == "rules":
        print_text(map(str, as_rules(tree)))
    elif form == "json":
        click.echo(as_json(tree))
    else:  # Python reads source as UTF-8, whatever the terminal uses.
        click.echo(as_python(tree).encode(), nl=False)
