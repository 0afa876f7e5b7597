class Refusal(Exception):
    """A change to people that is not made. Its text tells the reader why, in their language."""
