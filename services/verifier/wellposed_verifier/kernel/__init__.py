"""The trusted core: reads a statement, solves it exactly, and judges the declared answers.

It imports only the standard library, does no I/O and uses no float. verifier.proto is its
specification. Start at `verdicts.judge`, which calls everything else.
"""
