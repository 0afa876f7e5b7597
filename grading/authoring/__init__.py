"""Teachers' own code tasks: drafts, their check on a worker, and publishing."""
