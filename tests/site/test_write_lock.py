import sqlite3
from contextlib import closing
from threading import Timer

import pytest
from django.db import OperationalError, connection, transaction

from courses.models import User


@pytest.fixture
def other_writer(transactional_db):
    path = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


@pytest.mark.parametrize("wrap", [transaction.atomic, lambda write: write])
def test_a_writer_waits_its_turn_and_writes_once(other_writer, wrap):
    Timer(0.1, other_writer.commit).start()
    wrap(User.objects.create)(username="patient")
    assert User.objects.count() == 1


def test_a_lock_that_is_never_freed_ends_in_an_error(other_writer, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with pytest.raises(OperationalError, match="locked"):
        User.objects.create(username="patient")
