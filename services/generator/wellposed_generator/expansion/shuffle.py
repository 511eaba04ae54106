"""A fixed pseudo-random order of the numbers below any bound, in constant memory."""

from collections.abc import Iterator
from hashlib import shake_128


def shuffled(size: int) -> Iterator[int]:
    """Yields every number below `size` once, in an order that depends on `size` alone.

    Adding, multiplying by an odd number, and folding the high half onto the low one each permute
    the numbers of a given width in bits. Those not below `size`, fewer than half, are skipped.

    >>> sorted(shuffled(10)) == list(range(10))
    True
    """
    width = (size - 1).bit_length()
    mask, half = (1 << width) - 1, width // 2 + 1
    offset, first, second = (
        int.from_bytes(shake_128(label).digest(width // 8 + 1)) & mask | 1
        for label in (b"offset", b"first", b"second")
    )
    for number in range(offset, offset + (first << width), first):
        number &= mask
        number = (number ^ number >> half) * second & mask
        number ^= number >> half
        if number < size:
            yield number
