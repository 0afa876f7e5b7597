"""Whether the database has the tables that this version expects."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
