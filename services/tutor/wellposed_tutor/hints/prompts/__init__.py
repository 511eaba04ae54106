"""What a model is told. No file here holds a digit, so a test can insist that no prompt does."""
