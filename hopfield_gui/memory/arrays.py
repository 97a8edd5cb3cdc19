"""Names for the kinds of array that pass between the layers."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Shape: TypeAlias = tuple[int, int]
"""A grid's rows and columns."""

States: TypeAlias = NDArray[np.uint8]
"""Amounts of ink: 0 is white paper, K-1 is black."""

Mask: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]

Phasors: TypeAlias = NDArray[np.inexact[Any]]
"""Points in the complex plane; they may be real numbers at K = 2."""

Colours: TypeAlias = NDArray[np.uint8]
"""Red, green and blue (and perhaps alpha) along the last axis."""

ArrayT = TypeVar("ArrayT", bound=NDArray[Any])


def read_only(array: ArrayT) -> ArrayT:
    """Lock an array that we own, so that threads and undo steps can share it."""
    array.flags.writeable = False
    return array
