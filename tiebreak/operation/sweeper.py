"""One round of the sweeper, whether `tiebreak serve` or `tiebreak sweep` runs it."""

import os
from itertools import count

from grading.sweep import sweep_safely
from tiebreak.checkpoints import checkpoint_if_due
from tiebreak.models import Pulse
from tiebreak.operation.alive import BEAT_SECONDS
from tiebreak.operation.pulses import beat
from tiebreak.supervisor import WATCH_SECONDS

_rounds = count()


def sweep_round() -> None:
    sweep_safely()
    checkpoint_if_due()
    if next(_rounds) % (BEAT_SECONDS // WATCH_SECONDS) == 0:
        beat(Pulse.Role.SWEEP, os.getpid())
