"""What staff do by hand: marking written answers, comments, questions and overrides."""
