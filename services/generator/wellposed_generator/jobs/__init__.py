"""Jobs: the resource, and the work of feeding a pool."""
