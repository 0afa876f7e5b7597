"""Figures to play with. The server draws each state from `algorithms`; the page only asks."""
