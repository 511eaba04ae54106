"""The files that people give to commands, a module for each kind."""
