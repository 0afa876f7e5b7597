"""People, courses, lessons and assignments."""
