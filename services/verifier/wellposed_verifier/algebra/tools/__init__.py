"""Mathematical tools that a language model can call."""
