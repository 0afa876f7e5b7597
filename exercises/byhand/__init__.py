"""Exercises that a student works on paper and types into a form."""
