"""Every built-in figure, by slug."""

from exercises.discovery import defined_in
from exercises.figures import topics
from exercises.figures.figure import Figure

FIGURES: dict[str, Figure] = defined_in(topics, "FIGURE")
