"""Grades typed answers against their keys."""
