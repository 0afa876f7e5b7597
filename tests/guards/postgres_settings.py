"""The tests' settings, on the PostgreSQL server that a test has started."""

import os

import environ

from tests.settings import *  # noqa: F403

DATABASES = {"default": environ.Env.db_url_config(os.environ["FUZZED_DATABASE"])}
DATABASES["default"]["OPTIONS"] = POSTGRESQL_OPTIONS  # noqa: F405
