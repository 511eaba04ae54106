"""Explaining it back: the learner teaches an atom to a puzzled classmate."""
