"""The model written plainly, on a whole matrix and every subset, and the sets to try it on."""

from itertools import combinations
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from hopfield_gui.files.bundled import resource_path
from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.memory.pairs import PairOptions


def read_pairs(folder, name):
    return tuple(
        read_patterns(folder / f"{name}-{end}.txt").states for end in ("inputs", "targets")
    )


def abc():
    return read_pairs(Path(__file__).parents[2] / "data" / "reference", "abc")


def example(name):
    return read_pairs(resource_path("examples", "pairs"), name)


def random_pairs(seed, count, shape=(4, 5), target_shape=(2, 3), ink=0.35):
    rng = np.random.default_rng(seed)
    return rng.random((count, *shape)) < ink, rng.random((count, *target_shape)) < 0.5


pair_sets = st.builds(random_pairs, st.integers(0, 10**6), st.integers(1, 6))
term_rates = st.sampled_from([0.0, 0.1, 1.0, 2.5])
training_options = st.builds(
    PairOptions,
    order=st.integers(0, 7),
    error=st.sampled_from(["thresholded", "linear"]),
    rate=st.sampled_from([0.3, 1.0, 1.5]),
    first_rate=term_rates,
    second_rate=term_rates,
    higher_rate=term_rates,
    max_epochs=st.just(4),
)


def bipolar(pictures):
    return 2.0 * np.reshape(pictures, (len(pictures), -1)) - 1


def sign(values):
    return np.sign(np.round(values, 9))


def pattern(inputs, subset):
    ink = bipolar(inputs) > 0
    return ink[list(subset)].all(axis=0) & (ink.sum(axis=0) == len(subset))


def presentations(inputs, targets, options, epochs):
    """(pair, error, weights, bias) after each presentation."""
    s, t = bipolar(inputs), bipolar(targets)
    linear = options.error == "linear"
    scale = 1 / (s.shape[1] + 1) if linear else 1
    betas = {1: options.first_rate, 2: options.second_rate}
    weights, bias = np.zeros((t.shape[1], s.shape[1])), np.zeros(t.shape[1])
    for pair in list(range(len(s))) * epochs:
        output = weights @ s[pair] + bias
        error = t[pair] - (output if linear else sign(output))
        weights = weights + scale * options.rate * np.outer(error, s[pair])
        bias = bias + scale * options.rate * error
        for order in range(1, options.order + 1):
            for others in combinations(range(pair + 1, len(s)), order - 1):
                subset = [pair, *others]
                term = np.outer(t[subset].sum(axis=0), pattern(inputs, subset))
                weights += scale * betas.get(order, options.higher_rate) * term
        yield pair, error, weights, bias


def differentiating_cues(inputs):
    """(pair, partners, cells) of every single cue."""
    for p in range(len(inputs)):
        for cell in np.flatnonzero(pattern(inputs, [p])):
            yield p, (), (cell,)
        for q, r in combinations(set(range(len(inputs))) - {p}, 2):
            for first in np.flatnonzero(pattern(inputs, [p, q])):
                for second in np.flatnonzero(pattern(inputs, [p, r])):
                    yield p, (q, r), (first, second)


def shares_recalled(inputs, targets, weights, bias):
    right = {1: [], 2: []}
    for pair, _, cells in differentiating_cues(inputs):
        output = weights[:, list(cells)].sum(axis=1) + bias
        right[len(cells)].append((sign(output) == bipolar(targets)[pair]).all())
    return [np.mean(found) if found else np.nan for found in right.values()]
