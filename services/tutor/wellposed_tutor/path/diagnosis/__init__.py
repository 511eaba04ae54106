"""A short adaptive test that finds where on the map a learner should start."""
