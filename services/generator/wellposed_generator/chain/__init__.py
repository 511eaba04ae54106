"""The solve chain: a model plans, solves, checks and commits. `solver` is the way in."""
