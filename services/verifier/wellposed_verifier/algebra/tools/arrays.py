"""`reshape`, `flatten`, `topk` and `convolve2d`.

NumPy's arrays hold Python's own numbers here, so that no integer overflows or is rounded.
"""

import math
from typing import Any, Final, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wellposed_verifier.algebra.tools.arguments import MAX_ELEMENTS, Array
from wellposed_verifier.algebra.tools.outcomes import Found, ToolError, bad, past_limit

MAX_PRODUCTS: Final = 5_000_000
Order: TypeAlias = Literal["C", "F"]


def _held(array: Array) -> NDArray[Any]:
    return np.array(array.elements, dtype=object).reshape(array.shape)


def flatten(a: Array, order: Order) -> Found:
    return Found(_held(a).flatten(order).tolist())


def reshape(a: Array, shape: list[int], order: Order) -> Found:
    if shape.count(-1) > 1:
        raise bad("shape can have only one -1")
    # An empty array can still be given a billion empty rows.
    if math.prod(max(length, 1) for length in shape) > MAX_ELEMENTS:
        raise past_limit("shape", MAX_ELEMENTS, "elements")
    try:
        return Found(_held(a).reshape(shape, order=order).tolist())
    except ValueError:
        raise bad(f"the {len(a.elements)} elements of a do not fit the shape {shape}") from None


def topk(a: Array, k: int, largest: bool) -> Found:
    """The best first. The sort is stable, so of equal values the earlier comes first."""
    values = a.elements
    if k > len(values):
        raise bad(f"k must be at most the length of a, which is {len(values)}")
    indices = sorted(range(len(values)), key=values.__getitem__, reverse=largest)[:k]
    return Found({"indices": indices, "values": [values[index] for index in indices]})


def convolve2d(a: Array, k: Array, mode: str) -> Found:
    """As SciPy's: the kernel is flipped, and the array is padded with zeros."""
    if not (a.elements and k.elements):
        raise bad(f"{'k' if a.elements else 'a'} is empty")
    lengths = list(zip(a.shape, k.shape, strict=True))
    if mode == "valid" and math.prod(n - m for n, m in lengths) < 0:
        raise bad("in the mode valid, one of a and k must be at least as large in both dimensions")
    if math.prod(n + m - 1 for n, m in lengths) > 2 * MAX_ELEMENTS:
        raise past_limit("the full convolution", 2 * MAX_ELEMENTS, "elements")
    if _words(a) * _words(k) > MAX_PRODUCTS:
        raise past_limit("the size of a times the size of k", MAX_PRODUCTS, "products")
    window = [_window(n, m, mode) for n, m in lengths]
    try:
        with np.errstate(all="ignore"):
            result = _full(_held(a), _held(k))[*window]
        if not any(isinstance(element, float) for element in a.elements + k.elements):
            return Found(result.tolist())
        if np.isfinite(rounded := result.astype(float)).all():
            return Found(rounded.tolist())
    except OverflowError:
        pass
    raise ToolError("too_large", "the result is past the range of a float: use integers only")


def _words(array: Array) -> int:
    """Its size, with a long integer counted as several numbers."""
    return sum(1 + (e.bit_length() // 256 if isinstance(e, int) else 0) for e in array.elements)


def _window(length: int, kernel: int, mode: str) -> slice:
    if mode == "valid":
        return slice(min(length, kernel) - 1, max(length, kernel))
    start = (kernel - 1) // 2
    return slice(start, start + length) if mode == "same" else slice(None)


def _full(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    small, large = sorted((first, second), key=np.size)
    height, width = large.shape
    total = np.zeros((height + small.shape[0] - 1, width + small.shape[1] - 1), dtype=object)
    for (row, column), weight in np.ndenumerate(small):
        total[row : row + height, column : column + width] += large * weight
    return total
