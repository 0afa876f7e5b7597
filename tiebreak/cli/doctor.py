"""`tiebreak doctor`: what is wrong with this installation, and how to put it right."""

import click

from exercises.quoting import printable
from tiebreak.cli.starting import django_set_up


@click.command()
def doctor() -> None:
    """Check the database, the broker, the workers and the sandbox. Exit 1 if any needs mending."""
    is_well = True
    with django_set_up():
        from tiebreak.operation.diagnosis import diagnose  # Models load once Django is set up.

        for finding in diagnose():
            verdict, colour = ("FAULT", "red") if finding.remedy else ("ok", "green")
            state = printable(" ".join(finding.state.split()))
            click.echo(f"{click.style(f'{verdict:5}', fg=colour)}  {finding.part:8}  {state}")
            if finding.remedy:
                is_well = False
                click.secho(f"{'':17}{finding.remedy}", bold=True)
    raise SystemExit(0 if is_well else 1)
