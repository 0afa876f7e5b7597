"""Each method timed beside scikit-learn: `python -m benchmarks.methods [FAMILY...]`."""

import os

# The numerical libraries read these as they load, so they are set before anything imports one.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
