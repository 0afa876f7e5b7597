"""A teacher's own lessons and questions."""
