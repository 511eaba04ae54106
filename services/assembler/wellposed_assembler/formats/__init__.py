"""Turns a paper into files. All mathematics comes ready typeset from the verifier."""
