"""Papers: from a request to a stored paper, and from a paper to its files."""
