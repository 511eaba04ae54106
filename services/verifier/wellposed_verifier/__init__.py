"""The verifier: solves each printed problem again. It shares no code with the generator."""
