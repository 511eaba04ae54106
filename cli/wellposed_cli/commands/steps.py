"""`wellposed steps`."""


def steps() -> None:
    raise NotImplementedError
