"""The `tiebreak` command."""

from importlib import import_module

import click

COMMANDS = ("grade", "serve", "solve")


class LazyCommands(click.Group):
    """Imports only the command that runs, so that `grade` and `solve` never wait for Django."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"tiebreak.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tiebreak")
def main() -> None:
    """Teach classification and grade it."""
