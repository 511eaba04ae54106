"""Model jobs: a language model writes, and only what survives the checks reaches a pool."""
