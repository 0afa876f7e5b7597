"""Real PostgreSQL and Redis servers, on free loopback ports."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from benchmarks import servers
from benchmarks.servers import free_port

__all__ = ["database_url", "find", "free_port", "postgresql", "redis_url", "skipped_if_missing"]


@contextmanager
def skipped_if_missing():
    try:
        yield
    except servers.NotInstalled as error:
        pytest.skip(str(error))


def find(program, debian_pattern="nowhere"):
    with skipped_if_missing():
        return servers.find(program, debian_pattern)


@pytest.fixture
def redis_url(tmp_path):
    with skipped_if_missing(), servers.redis(tmp_path) as server:
        yield server.url


@pytest.fixture
def postgresql():
    """A server that the test may `stop` and `start`."""
    with (
        skipped_if_missing(),
        tempfile.TemporaryDirectory() as folder,
        servers.postgresql(Path(folder)) as server,
    ):
        yield server


@pytest.fixture
def database_url(postgresql):
    return postgresql.url
