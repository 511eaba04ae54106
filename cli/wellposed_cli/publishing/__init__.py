"""From schemas to files in a folder: what `gen` and `parallel` do."""
