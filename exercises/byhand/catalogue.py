"""Every built-in by-hand exercise, by slug."""

from typing import Any

from exercises.byhand import topics
from exercises.byhand.exercise import Exercise
from exercises.discovery import defined_in

EXERCISES: dict[str, Exercise[Any]] = defined_in(topics, "EXERCISE")
