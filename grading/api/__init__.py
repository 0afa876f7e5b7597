"""The HTTP API. `writeup` needs no Django, so that the commands can share it."""
