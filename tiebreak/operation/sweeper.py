"""One round of the sweeper, whether `tiebreak serve` or `tiebreak sweep` runs it."""

import os
from itertools import count

from grading.sweep import sweep_safely
from tiebreak.models import Pulse
from tiebreak.operation.alive import BEAT_SECONDS
from tiebreak.operation.pulses import beat
from tiebreak.supervisor import WATCH_SECONDS

_rounds = count()


def sweep_round() -> None:
    sweep_safely()
    if next(_rounds) % (BEAT_SECONDS // WATCH_SECONDS) == 0:
        beat(Pulse.Role.SWEEP, os.getpid())
