"""Quizzes, assignments, and learners' attempts at them."""
