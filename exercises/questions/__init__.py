"""Questions that an author writes as text: quizzes that mark themselves, and written answers."""
