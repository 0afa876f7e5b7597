"""`tiebreak login-link`: the way back in for whoever runs the server."""

import os

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from exercises.quoting import printable


@click.command()
@click.argument("username", required=False)
def login_link(username: str | None) -> None:
    """Print a one-time link that sets a new password. Without USERNAME, the administrator's."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tiebreak.settings")
    os.umask(0o077)
    try:
        django.setup()
        click.echo(_link_for(username))
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from error
    except DatabaseError as error:
        raise click.ClickException(
            f"Cannot read the accounts ({error}). "
            "Use the same TIEBREAK_DATA and DATABASE_URL as the server."
        ) from error


def _link_for(username: str | None) -> str:
    from courses import invitations  # Models load only once Django is set up.
    from courses.models import User

    wanted = {"username": User.normalize_username(username)} if username else {"is_superuser": True}
    user = User.objects.filter(is_placeholder=False, **wanted).order_by("pk").first()
    if user is None and username:
        raise click.ClickException(f"No account has the username {printable(username)}.")
    if user is None:
        raise click.ClickException("There is no administrator yet. Run `tiebreak serve`.")
    link = invitations.password_link(user, issuer=None, lifetime=invitations.AN_HOUR)
    site = settings.SITE_URL or "http://127.0.0.1:8000"
    text = f"This link sets the password of {user.username}. It works once, within an hour:\n"
    advice = "" if settings.SITE_URL else "\nIf the site has another address or port, use that."
    return f"{text}  {site}{link.path}{advice}"
