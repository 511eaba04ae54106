"""Practice: an atom's problems, one at a time, and a way out for those who keep failing."""
