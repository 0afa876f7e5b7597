"""Leaky buckets that all web processes share, and that never touch the database.

A bucket is one number: the moment at which it will have drained. Each use puts that moment off.
"""

import fcntl
import logging
import math
import os
import struct
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import monotonic

from django.conf import settings
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)


class TooFast(Exception):
    def __init__(self, wait: float) -> None:
        super().__init__(wait)
        self.seconds = math.ceil(wait)


@dataclass(frozen=True)
class Rate:
    """`most` uses at once, and from then on `most` in every `seconds`, evenly spread."""

    name: str
    most: int
    seconds: int

    def of(self, *owner: object) -> "Bucket":
        """Only a keyed digest is kept, so the store holds no name and no address."""
        return Bucket(self, salted_hmac(self.name, ascii(owner), algorithm="sha256").digest()[:12])


@dataclass(frozen=True)
class Bucket:
    rate: Rate
    key: bytes

    def take(self) -> None:
        """Raises `TooFast`. A refusal is not counted, so knocking does not lengthen the wait."""
        if wait := self._add(1):
            raise TooFast(wait)

    def try_take(self) -> bool:
        return not self._add(1)

    def give_back(self) -> None:
        self._add(-1)

    def wait(self) -> float:
        """Seconds until there is room."""
        return self._add(0)

    def _add(self, uses: int) -> float:
        step = self.rate.seconds / self.rate.most
        change = _Change(
            self.key, uses * step, room=self.rate.seconds - step, full=self.rate.seconds
        )
        if (shared := redis_buckets()) and (wait := shared.apply(change)) is not None:
            return wait
        try:
            return _apply_in_file(settings.DATA_FOLDER / "rates", change)
        except OSError as error:  # A full disk must not turn everyone away.
            logger.warning("Requests cannot be counted: %s", error)
            return 0


@dataclass(frozen=True)
class _Change:
    """Adds `seconds` to a bucket, unless that already holds more than `room`.

    One that is more than `full` was filled by another clock: before a restart, or before the
    clock was set back. It counts as empty.
    """

    key: bytes
    seconds: float
    room: float
    full: float


_SLACK = 0.001  # Rounding must not cost a burst its last use.
_LONGEST = 24 * 60 * 60  # No rate that we set lasts longer.
_SLOT = struct.Struct("=12sd")
_ROWS, _SLOTS_IN_ROW = 2**14, 8


def _apply_in_file(path: Path, change: _Change) -> float:
    """A hash table of fixed size. In a full row, the emptiest bucket gives way."""
    size = _SLOT.size * _SLOTS_IN_ROW
    start = int.from_bytes(change.key) % _ROWS * size
    file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(file, fcntl.LOCK_EX)  # It belongs to this opening, so threads wait too.
        row = list(_SLOT.iter_unpack(os.pread(file, size, start).ljust(size, b"\0")))
        now = monotonic()
        latest = now + max(_LONGEST, change.full + _SLACK)
        left = [drained - now if drained <= latest else 0 for _key, drained in row]
        place = min(range(len(row)), key=lambda i: (row[i][0] != change.key, left[i]))
        is_own = row[place][0] == change.key and left[place] <= change.full + _SLACK
        held: float = max(left[place], 0) if is_own else 0
        if change.seconds >= 0 and held > change.room + _SLACK:
            return held - change.room
        if change.seconds:
            slot = _SLOT.pack(change.key, now + held + change.seconds)
            os.pwrite(file, slot, start + place * _SLOT.size)
        return 0
    finally:
        os.close(file)


# Here the moment is the key's own expiry, by Redis's clock, in milliseconds.
_SCRIPT = """
local added, room = tonumber(ARGV[1]), tonumber(ARGV[2])
local held = math.max(redis.call('PTTL', KEYS[1]), 0)
if held > tonumber(ARGV[3]) then held = 0 end
if added >= 0 and held > room then return held - room end
if held + added <= 0 then redis.call('DEL', KEYS[1])
elseif added ~= 0 then redis.call('SET', KEYS[1], '', 'PX', held + added) end
return 0
"""
_PATIENCE_SECONDS = 0.25
_REST_SECONDS = 5


class _RedisBuckets:
    def __init__(self, url: str) -> None:
        # The library takes 8 MB, and one computer does without it.
        from redis import Redis, RedisError
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        client = Redis.from_url(
            url,
            socket_connect_timeout=_PATIENCE_SECONDS,
            socket_timeout=_PATIENCE_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._script = client.register_script(_SCRIPT)
        self._failure = RedisError
        self._resting_until = 0.0

    def apply(self, change: _Change) -> float | None:
        """None while Redis is away. It is then left alone, so that few requests wait for it."""
        if monotonic() < self._resting_until:
            return None
        times = change.seconds, change.room + _SLACK, change.full + 2 * _SLACK
        milliseconds = [round(1000 * seconds) for seconds in times]
        try:
            return float(self._script([f"rate:{change.key.hex()}"], milliseconds)) / 1000
        except self._failure:
            self._resting_until = monotonic() + _REST_SECONDS
            return None


_in_redis = cache(_RedisBuckets)


def redis_buckets() -> _RedisBuckets | None:
    """None on one computer. It connects only when used."""
    url = settings.CELERY_BROKER_URL
    return _in_redis(url) if url.startswith("redis") else None
