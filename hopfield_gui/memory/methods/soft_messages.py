"""One round of soft recall: the neurons' beliefs go through the weights and return as fields."""

from typing import NamedTuple

import numpy as np

from hopfield_gui.memory.arrays import Floats, Phasors, States
from hopfield_gui.memory.batch import BatchWeights
from hopfield_gui.memory.methods.soft_beliefs import Prior, mean_phasors, prior_means
from hopfield_gui.memory.phases import phasors

_DAMPING = 0.8
"""How far a field moves towards its new value; going all the way makes it swing."""
_MOST_ECHO = 0.9
_MOST_SELF_WEIGHT = 0.99
_LEAST_VARIANCE = 1e-7


class Messages(NamedTuple):
    """What each neuron has heard from the others, and what it makes of it. All are (B, N)."""

    field: Phasors
    """Their estimate of its phasor, times `confidence`."""
    confidence: Floats
    """One over that estimate's variance along one axis; 0 before the first round."""
    means: Phasors
    """The mean phasor of its belief."""


def unheard(prior: Prior, levels: int) -> Messages:
    means = prior_means(prior, levels)
    return Messages(np.zeros_like(means), np.zeros(means.shape), means)


def certain(states: States, levels: int) -> Messages:
    """The messages of a global minimum, where the weights leave no doubt."""
    x = phasors(states, levels)
    confidence = np.full(x.shape, 1 / _LEAST_VARIANCE)
    return Messages(x * confidence, confidence, x)


def exchange(weights: BatchWeights, prior: Prior, heard: Messages, caution: Floats) -> Messages:
    levels = weights.levels
    first = heard.confidence[:, :1] == 0
    two_toned = prior.two_toned[:, None]
    # Between two tones an error lies along a line; otherwise it is shared between two axes.
    axes = np.where(two_toned, 1, 2)
    all_first = first.all()
    sent = heard.means.copy() if all_first else _without_echo(heard, axes)
    drawings = (first & two_toned)[:, 0]
    if levels > 2 and drawings.any():
        sent[drawings] = _stretched(sent[drawings], phasors(prior.tones[drawings], levels))
    inputs = weights.inputs(sent)
    load = np.minimum(weights.load, _MOST_SELF_WEIGHT)
    # A pattern lies in the span, so whatever the projection removes measures the error.
    error = _mean_square(sent - inputs) / (1 - load)
    gain = np.ones(first.shape)
    if first.any():
        # The prior's means fall short of the pattern by a factor that the projection reveals.
        power = np.maximum(_mean_square(inputs) - load * error, 0.01 * _mean_square(sent))
        short = first & (power > 0) & (~two_toned | (levels == 2))
        gain[short] = power[short] ** -0.5
    own = weights.diagonal.clip(0, _MOST_SELF_WEIGHT)
    others = 1 - own
    # In place from here on: new arrays would cost as much as the arithmetic.
    sent *= own
    estimate = np.subtract(inputs, sent, out=inputs)
    estimate *= gain / others
    # Pictures hide part of their error inside the span, but it still shows as a wrong length.
    by_length = _mean_square(np.abs(estimate) - 1) * caution
    variance = np.divide(own, others, out=others)
    variance *= error * gain**2 / axes
    np.maximum(variance, np.maximum(by_length, _LEAST_VARIANCE), out=variance)
    confidence = np.divide(np.where(first, 1, _DAMPING), variance, out=variance)
    field = np.multiply(estimate, confidence, out=estimate)
    if not all_first:
        # A row in its first round has heard only zeros.
        field += np.multiply(heard.field, 1 - _DAMPING, out=sent)
        confidence += (1 - _DAMPING) * heard.confidence
    return Messages(field, confidence, mean_phasors(prior, field, levels))


def _without_echo(heard: Messages, axes: Floats) -> Phasors:
    """The means, less the part that only repeats what the network has just said."""
    doubt = 1 - (heard.means.real**2 + heard.means.imag**2)
    doubt *= heard.confidence
    echo = (doubt.mean(axis=1, keepdims=True) / axes).clip(0, _MOST_ECHO)
    repeated = np.divide(echo / (1 - echo), heard.confidence.clip(1e-30, np.inf), out=doubt)
    sent: Phasors = heard.means * (1 / (1 - echo))
    sent -= repeated * heard.field
    return sent


def _stretched(means: Phasors, tones: Phasors) -> Phasors:
    """Means that huddle between two tones, spread out until on average they reach them."""
    centre = tones.mean(axis=1, keepdims=True)
    reach = np.abs(means - centre).mean(axis=1, keepdims=True) / np.abs(tones[:, :1] - centre)
    stretched: Phasors = centre + (means - centre) / np.maximum(reach, 0.01)
    return stretched


def _mean_square(values: Phasors) -> Floats:
    squares: Floats = np.vecdot(values, values).real[:, None] / values.shape[1]
    return squares
