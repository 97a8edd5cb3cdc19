"""What the memory panel draws, worked out off the window's thread."""

from dataclasses import dataclass

import numpy as np

from hopfield_gui.memory import structure
from hopfield_gui.memory.arrays import Colours, Floats, Integers, Phasors
from hopfield_gui.memory.network import HopfieldNetwork

_BINS = 40
_MOST_NEURONS = 256
# Phase 0 is blue and 180° orange, a pair that colour-blind viewers can tell apart.
_HUE_OF_ZERO = 210 / 360


@dataclass(frozen=True, eq=False)
class Weights:
    sample: structure.Sample
    picture: Colours
    brightest: float
    counts: Integers
    edges: Floats


@dataclass(frozen=True, eq=False)
class Survey:
    network: HopfieldNetwork
    rank: int
    overlaps: structure.Sample
    weights: Weights | None
    """None under a rule with no matrix."""


def survey(network: HopfieldNetwork) -> Survey:
    weights = None
    if not structure.no_matrix(network):
        sample = structure.weight_sample(network, _MOST_NEURONS)
        values = structure.weight_values(sample)
        brightest = typical_largest(values)
        # Rounding noise would otherwise ask for bins narrower than a float can hold.
        counts, edges = np.histogram(values.astype(float).round(12), _BINS)
        weights = Weights(sample, phase_colours(sample.values, brightest), brightest, counts, edges)
    return Survey(network, network.rank, structure.pattern_overlaps(network), weights)


def neuron_picture(network: HopfieldNetwork, neuron: int) -> Colours:
    weights = structure.neuron_weights(network, neuron)
    return phase_colours(weights, typical_largest(np.delete(weights, neuron)))


def typical_largest(values: Phasors) -> float:
    """A few outliers must not leave all the rest in the dark."""
    return float(np.quantile(np.abs(values), 0.99) if values.size else 0) or 1.0


def phase_colours(values: Phasors, brightest: float) -> Colours:
    """Phase as hue, and size as brightness."""
    hue = np.angle(values)[..., None] / (2 * np.pi) + _HUE_OF_ZERO
    channels = np.clip(np.abs((6 * hue + (0, 4, 2)) % 6 - 3) - 1, 0, 1)
    brightness = np.minimum(np.abs(values) / brightest, 1)[..., None]
    colours: Colours = (255 * brightness * (0.15 + 0.85 * channels)).astype(np.uint8)
    return colours


def overlap_colours(overlaps: Phasors) -> Colours:
    """From white at 0 to dark blue at 1."""
    share = np.clip(overlaps.real, 0, 1)[..., None]
    colours: Colours = (255 + share * (np.array((12, 52, 128)) - 255)).astype(np.uint8)
    return colours
