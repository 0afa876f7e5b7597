"""Attempts, submissions and their results."""
