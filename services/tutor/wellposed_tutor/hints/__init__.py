"""Hint dialogues: the ladder, its words, and the stream."""
