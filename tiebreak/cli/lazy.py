"""Groups of commands that import only the one that runs, so that each starts at once."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click


class LazyCommands(click.Group):
    """The command `root-split` is the function `root_split` in the package's module of that name.

    A module without such a function is a helper, and no command.
    """

    def __init__(self, package: str, **options: Any) -> None:
        super().__init__(**options)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in self._module_names() if self.get_command(ctx, name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._module_names():
            return None
        name = cmd_name.replace("-", "_")
        command = getattr(import_module(f"{self.package}.{name}"), name, None)
        return command if isinstance(command, click.Command) else None

    def _module_names(self) -> list[str]:
        modules = iter_modules(import_module(self.package).__path__)
        return [module.name.replace("_", "-") for module in modules]
