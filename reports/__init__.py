"""What a teacher reads: the gradebook and its exports."""
