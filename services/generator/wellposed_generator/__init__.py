"""The generator: builds problems backwards from their answers."""
