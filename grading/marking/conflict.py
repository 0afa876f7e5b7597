class Conflict(Exception):
    """Things are no longer as the reader's page showed, so nothing was saved. The text says why."""
