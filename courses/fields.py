"""Model fields that give back exactly what they were given, on every database."""

import json
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.db import models

# Few distinct scores occur, and a report reads each of them thousands of times.
_fraction = lru_cache(maxsize=4096)(Fraction)


class FractionField(models.Field):  # type: ignore[type-arg]
    """An exact fraction, stored as text such as "7/10". The database cannot add or order it."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *context: object) -> Fraction | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> Fraction | None:
        return None if value is None else _fraction(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(Fraction(value))


class JSONTextField(models.Field):  # type: ignore[type-arg]
    """JSON stored as text. PostgreSQL's jsonb reorders keys, and refuses a NUL that was typed."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *context: object) -> Any:
        return None if value is None else json.loads(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else json.dumps(value, separators=(",", ":"))
