"""One module for each exercise. It names its `EXERCISE`, and the catalogue finds it."""
