"""`tiebreak migrate`: what a cluster runs once, before anything else and after each upgrade."""

import click
from django.conf import settings
from django.core.management import call_command

from tiebreak.cli.starting import (
    USUAL_ADDRESS,
    broker_complaint,
    django_set_up,
    offer_first_teacher,
)


@click.command()
def migrate() -> None:
    """Bring a cluster's database up to date, and print the link that creates the first teacher."""
    with django_set_up(cluster=True):
        if complaint := broker_complaint():
            raise click.ClickException(complaint)
        call_command("migrate", verbosity=0, skip_checks=True)
        click.echo("The database is up to date.")
        offer_first_teacher(settings.SITE_URL or USUAL_ADDRESS)
