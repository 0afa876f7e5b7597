"""`tiebreak serve`: the whole site on one computer."""

import os
import socket

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError
from django.urls import reverse

from sandbox import Sandbox, SandboxUnavailable
from tiebreak.addresses import Addresses, addresses
from tiebreak.supervisor import Service, supervise


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    is_flag=False,
    flag_value="0.0.0.0",
    help="Listen on this address instead of loopback. Alone, it opens the site to your network.",
)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Set up the database and serve the site, with a worker that grades uploads."""
    with _listen(host, port) as listener:
        reachable = addresses(host, listener)
        _set_up(reachable)
        _announce(reachable)

        from grading.sweep import sweep_safely  # Models load only once Django is set up.

        supervise([_web_server(listener), _worker()], on_tick=sweep_safely)
    click.echo("Stopped.")


def _listen(host: str, port: int) -> socket.socket:
    """The socket is ours, so that visitors wait and are not refused while the server restarts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error


def _set_up(reachable: Addresses) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tiebreak.settings")
    os.environ.setdefault("TIEBREAK_URL", reachable.shared or "")
    hosts = [os.environ.get("TIEBREAK_HOSTS"), *reachable.host_names]
    os.environ["TIEBREAK_HOSTS"] = ",".join(filter(None, hosts))
    os.umask(0o077)
    try:
        django.setup()
        call_command("migrate", verbosity=0, skip_checks=True)
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from error
    except OperationalError as error:
        raise click.ClickException(f"Cannot open the database: {error}") from error


def _announce(reachable: Addresses) -> None:
    from courses.invitations import first_teacher_token  # Models load only once Django is set up.

    click.secho(f"Tiebreak is at {reachable.own}", bold=True)
    if reachable.shared:
        click.echo(f"Pupils join at {settings.SITE_URL}{reverse('join')}")
    click.echo(f"Data folder: {settings.DATA_FOLDER}")
    if token := first_teacher_token():
        click.echo("\nCreate the first teacher with this link. It works once:")
        click.secho(f"  {reachable.own}{reverse('invitation', args=[token])}\n", bold=True)
    try:
        with Sandbox(secrets=[settings.DATA_FOLDER]) as sandbox:
            sandbox.check()
    except SandboxUnavailable as reason:
        click.secho(
            f"Uploads will wait ungraded, because the sandbox cannot run: {reason}", fg="red"
        )
    click.echo("Press Ctrl-C to stop.")


def _processes() -> int:
    return min(max(os.cpu_count() or 1, 2), 4)


def _web_server(listener: socket.socket) -> Service:
    arguments = [
        *("gunicorn", "tiebreak.wsgi", "--preload", "--no-control-socket", "--log-level=warning"),
        *(f"--bind=fd://{listener.fileno()}", f"--workers={_processes()}", "--threads=4"),
        "--graceful-timeout=3",
    ]
    return Service("web server", arguments, pass_fds=[listener.fileno()])


def _worker() -> Service:
    arguments = [
        *("celery", "--app=tiebreak", "--quiet", "worker", f"--concurrency={_processes()}"),
        *("--without-gossip", "--without-mingle", "--without-heartbeat"),
    ]
    return Service("worker", arguments)
