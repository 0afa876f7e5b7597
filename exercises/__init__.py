"""What students are asked, and how their answers are marked."""
