"""The fork server and its children.

The server imports this folder as a top-level package, so that none of the supervising code is
loaded there. That is why its modules import each other relatively.
"""
