"""The learning path: what a learner studies next, and when they have mastered it."""
