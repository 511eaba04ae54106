"""Decides whether a message for a learner gives the answer away."""
