"""Turns lists and arrays of any layout into arrays that the extension can read, without rounding."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def plain_array(values: ArrayLike, name: str) -> NDArray[Any]:
    """The same numbers as an aligned, C-ordered array of a native type. `name` is for errors."""
    if np.ma.is_masked(values):  # type: ignore[no-untyped-call, unused-ignore]
        raise ValueError(f"{name} has masked values: fill them first")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} must all have the same length") from None
    if array.dtype.kind not in "biufO":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}")
    if array.dtype.kind == "O" or array.dtype.itemsize > 8:
        array = _exactly(array, name)
    elif array.dtype.kind == "f" and isinstance(values, list | tuple) and (abs(array) >= 2.0**53).any():
        # numpy makes floats of a list that mixes large integers with floats.
        array = _exactly(np.array(values, dtype=object), name)
    native = np.float32 if array.dtype.kind == "f" and array.dtype.itemsize == 2 else array.dtype.newbyteorder("=")
    return np.require(array, native, ["C", "A"])


def _exactly(array: NDArray[Any], name: str) -> NDArray[Any]:
    """The array in the first 64-bit type that changes none of its values."""
    for dtype in (np.float64, np.int64, np.uint64):
        try:
            with np.errstate(all="ignore"):
                narrow = array.astype(dtype)
        except (OverflowError, TypeError, ValueError):
            continue
        if ((narrow.astype(array.dtype) == array) | (array != array)).all():
            return narrow
    raise ValueError(f"{name} holds values that no 64-bit number type holds exactly")
