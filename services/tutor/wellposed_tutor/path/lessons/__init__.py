"""Lessons. `standard.lesson` gives one as plain data, and `servicer` serves them as pages."""
