"""Learners, classes, and the links between learners and their parents."""
