"""Stored ledgers."""
