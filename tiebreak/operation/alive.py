"""A file whose age tells a container's health check, without Django, that a process is well."""

import time
from pathlib import Path

from tiebreak.data_folder import open_data_folder

BEAT_SECONDS = 10
SILENT_AFTER_SECONDS = 35


def mark_alive(role: str) -> None:
    _file(role).touch()


def is_alive(role: str) -> bool:
    path = _file(role)
    return path.exists() and time.time() - path.stat().st_mtime < SILENT_AFTER_SECONDS


def _file(role: str) -> Path:
    return open_data_folder() / f"{role}.alive"
