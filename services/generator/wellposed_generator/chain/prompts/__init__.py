"""Prompts. A released one never changes: new wording is a new version."""
