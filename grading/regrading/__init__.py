"""Marking an exercise again in the background, previewing the outcome and applying it."""
