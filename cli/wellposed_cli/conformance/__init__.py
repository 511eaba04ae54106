"""Tests any VerifierService against verifier.proto. The cases are data, in `cases/`."""
