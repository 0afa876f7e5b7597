"""What a teacher reads: the gradebook, the reports and the exports."""
