"""Random numbers that no release of Python or of a library can change."""

_SPAN = 1 << 64
_MASK = _SPAN - 1


class SplitMix64:
    """The splitmix64 generator.

    >>> hex(SplitMix64(0).next())
    '0xe220a8397b1dcdaf'
    """

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def next(self) -> int:
        """The next 64 bits."""
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return bits ^ (bits >> 31)

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, each as likely as the others."""
        # The last, incomplete run of remainders would favour the small ones.
        limit = _SPAN - _SPAN % bound
        while (bits := self.next()) >= limit:
            pass
        return bits % bound
