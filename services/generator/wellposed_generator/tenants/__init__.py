"""Each tenant's limits and usage log."""
