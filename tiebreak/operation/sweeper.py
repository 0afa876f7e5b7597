"""One round of the sweeper, whether `tiebreak serve` or `tiebreak sweep` runs it."""

from grading.sweep import sweep_safely


def sweep_round() -> None:
    sweep_safely()
