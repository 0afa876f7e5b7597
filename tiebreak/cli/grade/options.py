"""What the commands for code tasks share: the task, the language and the exit status."""

import click

from exercises.code import TASK_SLUGS
from exercises.languages import LANGUAGES, language_of_environment
from exercises.quoting import printable

FULL_MARKS, MARKS_LOST, NOT_GRADED = 0, 1, 2


class CannotGoOn(click.ClickException):
    exit_code = NOT_GRADED

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


task_argument = click.argument("slug", metavar="TASK", type=click.Choice(TASK_SLUGS))
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=language_of_environment,
    help="The language to write in.  [default: the environment's]",
)


def note(text: str) -> None:
    """Standard output is kept for the results."""
    click.echo(printable(text), err=True)
