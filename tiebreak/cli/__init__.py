"""The `tiebreak` command, with one module for each subcommand."""

import click

from tiebreak.cli.lazy import LazyCommands


@click.group(
    cls=LazyCommands, package=__name__, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="tiebreak")
def main() -> None:
    """Teach classification and grade it."""
