"""Real PostgreSQL and Redis servers, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.site import wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find(program, debian_pattern="nowhere"):
    in_debian = sorted(Path("/usr/lib").glob(debian_pattern))
    path = in_debian[-1] if in_debian else shutil.which(program)
    return Path(path) if path else pytest.skip(f"{program} is not installed.")


@contextmanager
def running(command, is_ready, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    try:
        wait_for(is_ready)
        yield
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(30)


@pytest.fixture
def redis_url(tmp_path):
    port = free_port()

    def is_ready():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [find("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, is_ready, cwd=tmp_path):
        yield f"redis://127.0.0.1:{port}/0"


@pytest.fixture
def database_url():
    programs = find("initdb", "postgresql/*/bin/initdb").parent
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        initdb = [programs / "initdb", "--no-sync", "-EUTF8", "-Atrust", "-Utiebreak", folder]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        ask = [programs / "pg_isready", "--quiet", "-Utiebreak", "-h127.0.0.1", f"-p{port}"]
        command = [programs / "postgres", f"-D{folder}", f"-k{folder}", "-h127.0.0.1", f"-p{port}"]
        with running(command, lambda: subprocess.call(ask) == 0, **options):
            yield f"postgres://tiebreak@127.0.0.1:{port}/postgres"
