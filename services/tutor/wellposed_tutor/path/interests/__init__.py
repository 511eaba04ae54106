"""Interests: what a learner likes, and the links that theme their lessons and practice."""
