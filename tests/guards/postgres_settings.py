"""The tests' settings, on the PostgreSQL server that a test has started."""

import os

from tests.settings import *  # noqa: F403

DATABASES = {"default": env.db_url_config(os.environ["FUZZED_DATABASE"])}  # noqa: F405
