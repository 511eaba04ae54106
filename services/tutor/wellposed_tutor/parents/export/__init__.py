"""All that is kept about a learner, as lines of JSON."""
