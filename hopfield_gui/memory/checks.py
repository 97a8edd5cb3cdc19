"""What callers pass in, turned into the engine's own arrays or refused with the fix."""

import math
import numbers
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopfield_gui.memory.arrays import Mask, States
from hopfield_gui.memory.limits import check_levels


def whole_number(value: object, name: str, least: int = 0, most: float = math.inf) -> int:
    whole = isinstance(value, numbers.Integral) or (isinstance(value, float) and value.is_integer())
    if not whole:
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    number: int = int(value)  # type: ignore[call-overload]
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most:,}, not {number:,}")
    return number


def amount(value: object, name: str, most: float = 1.0) -> float:
    """A finite number from 0 to `most`. True is refused: it means "some", and would give all."""
    number = float(value) if value is not True and isinstance(value, numbers.Real) else math.nan
    if math.isfinite(number) and 0 <= number <= most:
        return number
    allowed = f"from 0 to {most:g}" if math.isfinite(most) else "of at least 0"
    raise ValueError(f"{name} must be a number {allowed}, not {value!r}")


def choice(value: object, name: str, choices: Collection[str]) -> str:
    for known in choices:
        if value == known:
            return known
    raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def as_levels(levels: object) -> int:
    number = whole_number(levels, "levels", least=2)
    check_levels(number)
    return number


def as_numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length; give them one shape") from None
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold whole numbers, not values of type {array.dtype.name}")
    return array


def as_states(values: ArrayLike, levels: int, name: str, known: Mask | None = None) -> States:
    """A copy of the values as states. Whatever lies in an unknown cell becomes 0."""
    array = as_numbers(values, name)
    if known is not None:
        array = np.where(known, array, 0)
    if array.size:
        _check_values(array, levels, name)
    return array.astype(np.uint8, order="C")


def _check_values(array: NDArray[Any], levels: int, name: str) -> None:
    low, high = array.min().item(), array.max().item()
    allowed = f"{name} must hold whole numbers from 0 to {levels - 1}"
    if not (math.isfinite(low) and math.isfinite(high)):
        raise ValueError(f"{allowed}, not NaN or infinity; mark unknown cells with `known`")
    if array.dtype.kind == "f" and (array != np.rint(array)).any():
        raise ValueError(
            f"{allowed}, not fractions; for values from 0 to 1 pass "
            f"`np.rint({name} * {levels - 1})`"
        )
    if low == -1 and high <= 1:
        raise ValueError(f"{allowed}, not -1; for ±1 data pass `{name} > 0`")
    if low < 0:
        raise ValueError(f"{allowed}, not {low:g}; shift the values so that the least is 0")
    if high >= levels:
        raise ValueError(f"{allowed}, not {high:g}; rescale the values or raise `levels`")


def as_mask(known: ArrayLike, shape: tuple[int, ...]) -> Mask:
    mask = as_numbers(known, "known")
    if mask.shape != shape:
        raise ValueError(f"known has shape {mask.shape}; it must have the cue's shape, {shape}")
    if mask.dtype.kind != "b" and not np.isin(mask, (0, 1)).all():
        raise ValueError("known must be a mask of True and False, with False for an unknown cell")
    return mask.astype(bool, order="C")


def as_cues(
    cues: ArrayLike, known: ArrayLike | None, levels: int, shape: tuple[int, ...], *, many: bool
) -> tuple[States, Mask | None]:
    """One cue or many as flat rows, with their masks (None if every cell is known)."""
    name = "cues" if many else "cue"
    array = as_numbers(cues, name)
    if many and array.shape == (0,):
        array = array.reshape(0, *shape)
    if array.shape[many:] != shape:
        wanted = f"(count, {', '.join(map(str, shape))})" if many else str(shape)
        raise ValueError(
            f"{name} has shape {array.shape}, but these patterns need {wanted}; "
            + ("for a single cue call `recall`" if many and array.shape == shape else "reshape it")
        )
    rows = (len(array) if many else 1, math.prod(shape))
    mask = None
    if known is not None:
        given = as_numbers(known, "known")
        shared = np.broadcast_to(given, array.shape) if given.shape == shape else given
        mask = as_mask(shared, array.shape).reshape(rows)
        if not mask.any(axis=1).all():
            raise ValueError("a cue needs at least one known cell, and every cell is unknown")
        if mask.all():
            mask = None
    return as_states(array.reshape(rows), levels, name, mask), mask


def as_indices(values: ArrayLike, name: str, count: int, end: int = 2**63) -> NDArray[np.int64]:
    """`count` whole numbers from 0 to `end` - 1."""
    array = as_numbers(values, name)
    if array.shape != (count,):
        raise ValueError(f"{name} must have one number for each of the {count:,} cues")
    if count and (array.dtype.kind == "f" or array.min() < 0 or int(array.max()) >= end):
        raise ValueError(f"{name} must be a whole number from 0 to {end - 1:,}")
    return array.astype(np.int64)
