"""What is kept about one person: handing it out, and erasing it."""
