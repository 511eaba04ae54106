"""What the model is told. Raise `inputs.PROMPT_VERSION` with a new set of files."""
