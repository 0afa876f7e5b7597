"""The built-in course: its lessons, its data sets and the translations."""

from pathlib import Path

ROOT = Path(__file__).parent
COURSE = ROOT / "course"
DATA = ROOT / "data"
LOCALE = ROOT / "locale"
