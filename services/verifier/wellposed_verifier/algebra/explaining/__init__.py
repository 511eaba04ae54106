"""Worked solutions: the moves that a teacher would make, each checked by the kernel."""
