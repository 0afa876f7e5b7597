"""What a template needs to show a figure."""

from collections.abc import Mapping
from typing import Any

from exercises.figures.figure import Figure


def figure_context(figure: Figure, asked: Mapping[str, Any]) -> dict[str, Any]:
    positions = figure.positions(asked)
    controls = [(c, positions[c.name], c.values[positions[c.name]]) for c in figure.controls]
    return {
        "figure": figure,
        "scene": figure.scene(positions),
        "controls": [shown for shown in controls if not shown[0].tucked_away],
        "tucked_away": [shown for shown in controls if shown[0].tucked_away],
    }
