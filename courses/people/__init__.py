"""Accounts, one-time links, rosters and who belongs to a course."""
