"""Grades one `knn` file on one core, beside other graders: `python -m benchmarks.peers`."""
