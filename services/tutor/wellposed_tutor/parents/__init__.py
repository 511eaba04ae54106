"""What parents see and do, and a learner's say in it."""
