"""`wellposed grade`."""


def grade() -> None:
    raise NotImplementedError
