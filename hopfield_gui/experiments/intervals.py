"""95% intervals for a share of trials that come in sets."""

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.memory.arrays import Floats

_NORMAL = 1.959964
_FEW_DEGREES = (12.706205, 4.302653, 3.182446, 2.776445)


def student_quantile(degrees: ArrayLike) -> Floats:
    """The 97.5% point of Student's t: a table at first, then Fisher's series (within 0.002)."""
    whole = np.asarray(degrees)
    step = 1 / whole
    series = _NORMAL + step * (2.372271 + step * (2.822499 + step * (2.555850 + step * 1.589534)))
    quantiles: Floats = np.where(
        whole > len(_FEW_DEGREES), series, np.take(_FEW_DEGREES, whole - 1, mode="clip")
    )
    return quantiles


def wilson_interval(
    share: ArrayLike, trials: ArrayLike, quantile: ArrayLike = _NORMAL
) -> tuple[Floats, Floats]:
    """For independent trials."""
    share, pull = np.asarray(share), np.square(quantile) / np.asarray(trials)
    middle = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return np.clip(middle - reach, 0, share), np.clip(middle + reach, share, 1)


def grouped_interval(
    successes: ArrayLike, squares: ArrayLike, sets: ArrayLike, each: ArrayLike
) -> tuple[Floats, Floats]:
    """From the sum, over sets of `each` trials, of their successes and of the squares of those.

    Trials that share a set succeed or fail together, so they are worth fewer independent ones.
    This is Wilson's interval for as many as would give the spread seen between the sets, with
    Student's t because that spread is itself an estimate. One set tells nothing of it.
    """
    sets, each = np.asarray(sets), np.asarray(each, float)
    several = np.maximum(sets, 2)
    share = np.asarray(successes) / (several * each)
    variance = (np.asarray(squares) / (several * each**2) - share**2) / (several - 1)
    independent = share * (1 - share) / (several * each)
    inflation = np.maximum(variance / np.where(independent > 0, independent, np.inf), 1)
    low, high = wilson_interval(share, several * each / inflation, student_quantile(several - 1))
    return np.where(sets > 1, low, 0.0), np.where(sets > 1, high, 1.0)
