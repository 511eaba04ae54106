"""The two ways in which screening can end without a finding. Both are stops."""


class UndecidedError(Exception):
    """The message holds something that could be the answer, and that cannot be worked out."""


class BadRowError(Exception):
    """The caller did not say what must be kept back, or sent too much."""
