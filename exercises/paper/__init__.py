"""Exercises on paper: numbered worksheets, and their answer key."""
