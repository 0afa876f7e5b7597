"""Deadlines, attempts and releases, and the exceptions to them."""
