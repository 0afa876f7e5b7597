"""The `tiebreak` command, with one module for each subcommand."""

import os
import sys
from io import TextIOWrapper

import click

from tiebreak.cli.lazy import LazyCommands

# Before numpy loads. Our matrices are small, so its threads would only take time to start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@click.group(
    cls=LazyCommands,
    package=__name__,
    on_windows=("evaluate", "roster", "solve", "starter", "submit", "tasks"),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tiebreak")
def main() -> None:
    """Teach classification and grade it."""
    if isinstance(sys.stdout, TextIOWrapper):  # A code page such as cp1250 lacks − and ≤.
        sys.stdout.reconfigure(errors="backslashreplace")
