"""The models written the slow and obvious way, with a dense matrix, to test the engine against.

Only the random numbers come from the engine, so that the two runs can be compared step for step.
"""

import cmath
import math

import numpy as np

from hopfield_gui.memory import draws


def random_patterns(count, shape, levels, seed=0):
    return np.random.default_rng(seed).integers(levels, size=(count, *np.atleast_1d(shape)))


def circle(states, levels):
    return np.exp(2j * np.pi * np.asarray(states, float) / levels)


def nearest_state(value, levels, keep):
    if abs(value) < 1e-10:
        return keep
    return math.floor(round(cmath.phase(value) * levels / math.tau + 0.5, 9)) % levels


def matrix(patterns, levels, rule):
    columns = circle(patterns, levels).reshape(len(patterns), -1).T
    cells = len(columns)
    if rule == "projection":
        return columns @ np.linalg.pinv(columns, rcond=1e-10)
    if rule == "hebbian":
        return columns @ columns.conj().T / cells
    w = np.zeros((cells, cells), complex)
    for x in columns.T:
        # h[i, j] leaves neurons i and j out of neuron i's input; w[i, i] is 0 already.
        h = (w @ x)[:, None] - w * x[None, :]
        w = w + (np.outer(x, x.conj()) - h * x.conj()[None, :] - x[:, None] * h.T.conj()) / cells
        np.fill_diagonal(w, 0)
    return w


class PlainNetwork:
    def __init__(self, patterns, levels, rule, beta=None):
        self.levels, self.rule, self.beta = levels, rule, beta
        self.columns = circle(patterns, levels).T
        self.w = None if rule == "dense" else matrix(patterns, levels, rule)

    def inputs(self, x, method):
        if self.w is None:
            scores = self.beta * (self.columns.conj().T @ x).real
            odds = np.exp(scores - scores.max())
            return self.columns @ odds / odds.sum()
        return self.w @ x - (np.diag(self.w) * x if method == "fast" else 0)

    def energy(self, x):
        if self.w is None:
            return -np.logaddexp.reduce(self.beta * (self.columns.conj().T @ x).real) / self.beta
        return -0.5 * (x.conj() @ self.w @ x).real

    def choose(self, value, keep, temperature, draw):
        if not temperature:
            return nearest_state(value, self.levels, keep)
        odds = np.exp((value * circle(range(self.levels), self.levels).conj()).real / temperature)
        return int(np.searchsorted(np.cumsum(odds / odds.sum()), draw))

    def run(self, cue, known, options):
        """(state, energy, event) for the cue and each iteration."""
        cells, levels = len(cue), self.levels
        keys = draws.run_keys(options.seed, np.array([options.trial]))
        known = np.ones(cells, bool) if known is None else known
        state = np.where(known, cue, 0)
        x = circle(state, levels) * known
        earlier = [state.tolist()] if known.all() else []
        trace = [(state.copy(), self.energy(x), None)]
        for iteration in range(options.max_iterations):
            heat = draws.heat(keys, iteration, cells)[0]
            inputs = self.inputs(x, options.method)
            for j in draws.visiting_order(keys, iteration, cells)[0]:
                if options.update == "async":
                    inputs = self.inputs(x, options.method)
                state[j] = self.choose(inputs[j], state[j], options.temperature, heat[j])
                x[j] = circle(state[j], levels)
            event = None
            if not options.temperature and earlier[-1:] == [state.tolist()]:
                lowest = self.rule == "projection" and np.abs(self.w @ x - x).max() < 1e-4
                event = "global_minimum" if lowest else "local_minimum"
            elif not options.temperature and earlier[-2:-1] == [state.tolist()]:
                event = "cycle" if options.update == "sync" else None
            ended = event == "global_minimum" or (event and not options.escape)
            if not ended and iteration + 1 == options.max_iterations:
                event = "limit"
            trace.append((state.copy(), self.energy(x), event))
            earlier.append(state.tolist())
            if ended:
                break
            if event:
                row = state[None].astype(np.uint8)
                state = draws.shaken(row, options.escape, levels, keys, iteration + 1)[0].astype(
                    int
                )
                x, earlier = circle(state, levels), [state.tolist()]
        return trace


def verdict(state, patterns, levels):
    """The most cells that equal some turned pattern."""
    return max(
        int(((pattern + turn) % levels == state).sum())
        for pattern in patterns
        for turn in range(levels)
    )
