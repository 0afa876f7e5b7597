"""A throwaway installation of real processes, in either mode, for a drill or a benchmark."""

import os
import secrets
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import django
import httpx
import psutil
from django.core.management import call_command
from django.db import connections

from benchmarks import servers
from benchmarks.servers import Server, wait_for

MODES = ("embedded", "cluster")


@dataclass(frozen=True)
class Installation:
    """`parts` holds "serve", or else "web", "worker", "sweep", "redis" and "postgresql"."""

    url: str
    parts: dict[str, Server]

    def running(self, word: str) -> list[psutil.Process]:
        """Our own processes with this word in their command, each before its children."""
        found = []
        for part in self.parts.values():
            with suppress(psutil.NoSuchProcess):
                root = psutil.Process(part.process.pid)
                found += [p for p in [root, *root.children(recursive=True)] if _runs(p, word)]
        return found

    def answers(self) -> bool:
        try:
            return httpx.get(self.url, trust_env=False).status_code < 500
        except httpx.TransportError:
            return False


@contextmanager
def installed(mode: str, log: Path) -> Iterator[Installation]:
    """Also sets up Django on its database, so a process can have only one. Import models inside."""
    with ExitStack() as stack:

        def new_folder() -> Path:
            return Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tiebreak-")))

        _forget_any_real_installation()
        folder, port, parts = new_folder(), servers.free_port(), {}
        os.environ["TIEBREAK_DATA"] = str(folder / "data")
        output = dict.fromkeys(["stdout", "stderr"], stack.enter_context(log.open("a")))
        commands = {"serve": [f"--port={port}"]}
        if mode == "cluster":
            parts = {"postgresql": servers.postgresql(new_folder()), "redis": servers.redis(folder)}
            for server in parts.values():
                server.options |= output
                stack.enter_context(server)
            os.environ["DATABASE_URL"] = parts["postgresql"].url
            os.environ["REDIS_URL"] = parts["redis"].url
            os.environ["TIEBREAK_SECRET_KEY"] = secrets.token_hex(32)
            commands = {"web": [f"--port={port}"], "worker": [], "sweep": []}

        django.setup()
        stack.callback(connections.close_all)
        call_command("migrate", verbosity=0, skip_checks=True)
        for name, arguments in commands.items():
            command = [sys.executable, "-m", "tiebreak", name, *arguments]
            parts[name] = Server(command, options={"cwd": folder, **output})
            parts[name].start()
            stack.callback(parts[name].stop, signal.SIGTERM)
        site = Installation(f"http://127.0.0.1:{port}", parts)
        wait_for(site.answers)
        yield site


def _forget_any_real_installation() -> None:
    for name in list(os.environ):
        if name.startswith("TIEBREAK_") or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    os.environ["DJANGO_SETTINGS_MODULE"] = "tiebreak.settings"


def _runs(process: psutil.Process, word: str) -> bool:
    try:
        return any(word == Path(argument).name for argument in process.cmdline())
    except (psutil.NoSuchProcess, psutil.AccessDenied):
        return False
