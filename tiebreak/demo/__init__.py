"""A simulated class, part of the way through its term, for `tiebreak serve --demo`."""
