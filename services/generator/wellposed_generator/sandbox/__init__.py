"""Runs code that nobody has vouched for, beside a workspace of files."""
