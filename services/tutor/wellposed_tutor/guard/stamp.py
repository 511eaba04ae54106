"""What it takes to make a pass. An import rule keeps it within the guard."""

from typing import Final, final


@final
class Stamp:
    pass


STAMP: Final = Stamp()
