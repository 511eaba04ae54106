"""The standard lessons' videos. Only `slides` and `encoding` need the `video` extra."""
