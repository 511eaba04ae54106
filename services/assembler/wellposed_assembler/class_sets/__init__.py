"""Class sets: from a request to a stored sheet for each pupil, and from a set to its files."""
