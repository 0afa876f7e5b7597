"""The least that a process for each submission can cost: reads programs, and prints 1 or 0.

Each runs in a fork of this warm interpreter, unconfined, with the answers beside it.
"""

import gc
import json
import os
import sys

import numpy.ma  # noqa: F401  It loads numpy too. `numpy.unique` would import it in every child.

if __name__ == "__main__":
    for line in sys.stdin:
        gc.freeze()
        if os.fork() == 0:
            exec(json.loads(line), {})
            sys.stdout.flush()
            os._exit(0)
        if os.wait()[1]:
            sys.exit("A program failed.")
