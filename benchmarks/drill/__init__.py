"""Breaks a throwaway installation while students upload, and checks that nothing was lost."""
