"""The tables of quizzes, assignments and attempts."""
