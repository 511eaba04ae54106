"""Simulated learners talk to the real tutor. `python -m benchmarks.dialogues` runs them."""
