"""Chance that gives the same result on every machine, and in every version of Python and NumPy."""

from collections.abc import Sequence
from hashlib import shake_256
from math import prod
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_T = TypeVar("_T")


def dice_for(*purpose: object) -> Random:
    return Random(int.from_bytes(shake_256(" ".join(map(str, purpose)).encode()).digest(16)))


def any_of(things: Sequence[_T], dice: Random) -> _T:
    """Python promises the same stream in every version for `random` alone, not for `choice`."""
    return things[int(dice.random() * len(things))]


def shuffled(things: Sequence[_T], dice: Random) -> list[_T]:
    return sorted(things, key=lambda _: dice.random())


def random_table(shape: tuple[int, ...], dice: Random) -> NDArray[np.int64]:
    """Numbers below 65,536. The streams of NumPy's own generators may change with its version."""
    noise = shake_256(str(dice.random()).encode()).digest(2 * prod(shape))
    return np.frombuffer(noise, "<u2").astype(np.int64).reshape(shape)
