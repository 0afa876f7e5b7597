"""What the commands for code tasks share: the task, the language and the exit status."""

import os

import click

from exercises.code import TASK_SLUGS
from exercises.quoting import printable

FULL_MARKS, MARKS_LOST, NOT_GRADED = 0, 1, 2
LANGUAGES = ("en", "pl", "de")


class CannotGoOn(click.ClickException):
    exit_code = NOT_GRADED

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def _language_of_environment() -> str:
    """The first of these variables that is set decides, as for any gettext program."""
    settings = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wishes = [locale[:2] for locale in next(filter(None, settings), "").split(":")]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")


task_argument = click.argument("slug", metavar="TASK", type=click.Choice(TASK_SLUGS))
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=_language_of_environment,
    help="The language to write in.  [default: the environment's]",
)


def note(text: str) -> None:
    """Standard output is kept for the results."""
    click.echo(printable(text), err=True)
