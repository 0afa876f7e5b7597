"""The gradebook as a file, for a spreadsheet or for another system's import."""
