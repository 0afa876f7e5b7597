"""The page on which a teacher turns a table into an exercise."""
