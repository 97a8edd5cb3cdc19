"""The K-state Hopfield network."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors, States, read_only
from hopfield_gui.memory.batch import Batch, BatchWeights
from hopfield_gui.memory.checks import (
    amount,
    as_cues,
    as_indices,
    as_levels,
    as_numbers,
    as_states,
    choice,
    whole_number,
)
from hopfield_gui.memory.dynamics import Dynamics, count_differing
from hopfield_gui.memory.frames import Frame, NeuronReading
from hopfield_gui.memory.inspection import read_neuron
from hopfield_gui.memory.limits import check_size
from hopfield_gui.memory.methods.method import EVENT_NAMES, NOTHING
from hopfield_gui.memory.options import RULES, RecallOptions
from hopfield_gui.memory.phases import BLOCK_CELLS, phasors
from hopfield_gui.memory.results import RecallResult, RecallResults
from hopfield_gui.memory.rules.dense import Dense
from hopfield_gui.memory.verdicts import KINDS, Judge, Verdict, kind_numbers


class HopfieldNetwork:
    """An associative memory of patterns whose cells are whole numbers from 0 to `levels` - 1.

    `patterns` has shape (P, ...). `beta` is for the dense rule, which otherwise chooses its own.
    The network never changes, so threads can share it.
    """

    def __init__(
        self,
        patterns: ArrayLike,
        levels: int = 2,
        rule: str = "projection",
        beta: float | None = None,
    ) -> None:
        self.levels = as_levels(levels)
        self.rule = choice(rule, "rule", RULES)
        array = as_numbers(patterns, "patterns")
        if array.size == 0:
            raise ValueError("patterns is empty; give at least one pattern of at least one cell")
        if array.ndim < 2:
            raise ValueError("patterns must have shape (P, ...); for one pattern pass `[pattern]`")
        self.shape: tuple[int, ...] = array.shape[1:]
        check_size(len(array), self.shape)
        reason = RULES[self.rule].too_large(len(array), array[0].size)
        if reason:
            raise ValueError(reason)
        self.patterns = read_only(as_states(array, self.levels, "patterns"))
        rows = self.patterns.reshape(len(array), -1)
        if beta is None:
            self.weights = RULES[self.rule](rows, self.levels)
        elif RULES[self.rule] is Dense and amount(beta, "beta", math.inf) > 0:
            self.weights = Dense(rows, self.levels, beta)
        else:
            raise ValueError('beta must be above 0, and goes only with rule="dense"')
        self._judge = Judge(rows, self.levels)

    def __repr__(self) -> str:
        return (
            f"<HopfieldNetwork: {len(self.patterns)} patterns of shape {self.shape}, "
            f"levels={self.levels}, rule={self.rule!r}>"
        )

    @property
    def cells(self) -> int:
        """N, the number of neurons."""
        return self.weights.cells

    @property
    def rank(self) -> int:
        """How many of the patterns are linearly independent."""
        return self.weights.rank

    @property
    def saturated(self) -> bool:
        """Whether W is the identity, as it is under the projection rule at rank N."""
        return self.weights.has_global_minimum and self.rank == self.cells

    @property
    def warning(self) -> str | None:
        """For a saturated network, what to tell the user."""
        if not self.saturated:
            return None
        return (
            f"Nothing is recalled: the patterns span all {self.cells:,} cells, so every state is "
            "stable and a cue stays as it is. Store fewer patterns, or use a larger grid."
        )

    def recall(
        self,
        cue: ArrayLike,
        known: ArrayLike | None = None,
        method: str | None = None,
        update: str = "sync",
        escape: float | None = None,
        temperature: float = 0.0,
        max_iterations: int | None = None,
        seed: int = 1,
        trial: int = 0,
    ) -> RecallResult:
        """Run from a cue to the end. `known` is False at its unknown cells."""
        options = RecallOptions(method, update, escape, temperature, max_iterations, seed, trial)
        dynamics, batch = self.start(cue, known, options)
        # Energies are found many at a time, which on a small grid halves the cost of a run.
        energies = [] if batch.known is None else [self.energies(batch.states, batch.known)]
        waiting = [] if energies else [batch.states]
        for last in dynamics.follow(batch):
            waiting.append(last.batch.states)
            if last.finished.size or len(waiting) * self.cells >= BLOCK_CELLS:
                energies.append(self.energies(np.concatenate(waiting)))
                waiting.clear()
        verdict = self._verdict(last.batch.states, None)
        return RecallResult(
            state=last.batch.states.reshape(self.shape),
            levels=self.levels,
            options=dynamics.options,
            warning=self.warning,
            stop=EVENT_NAMES[int(last.events[0])] or "limit",
            iterations=last.batch.iteration,
            energies=np.concatenate(energies),
            **verdict._asdict(),
        )

    def steps(
        self,
        cue: ArrayLike,
        known: ArrayLike | None = None,
        method: str | None = None,
        update: str = "sync",
        escape: float | None = None,
        temperature: float = 0.0,
        max_iterations: int | None = None,
        seed: int = 1,
        trial: int = 0,
    ) -> Iterator[Frame]:
        """The run of `recall`, a frame at a time: the cue, then one for each iteration."""
        options = RecallOptions(method, update, escape, temperature, max_iterations, seed, trial)
        return self._frames(*self.start(cue, known, options))

    def recall_many(
        self,
        cues: ArrayLike,
        known: ArrayLike | None = None,
        method: str | None = None,
        update: str = "sync",
        escape: float | None = None,
        temperature: float = 0.0,
        max_iterations: int | None = None,
        seed: int = 1,
        trials: ArrayLike | None = None,
        prefer: ArrayLike | None = None,
    ) -> RecallResults:
        """Run many cues at once. Row i is exactly `recall(cues[i], ..., trial=trials[i])`.

        `trials` counts from 0 unless given. `known` is one mask for all the cues, or one for each.
        `prefer` gives each cue the pattern that wins ties in its verdict.
        """
        options = RecallOptions(method, update, escape, temperature, max_iterations, seed)
        return recall_together([self], [cues], options, [known], [trials], [prefer])[0]

    def energy(self, state: ArrayLike, known: ArrayLike | None = None) -> float:
        return float(self.energies(*self._row(state, known))[0])

    def overlaps(self, state: ArrayLike, known: ArrayLike | None = None) -> Floats:
        """|⟨state, pattern⟩|/N for each pattern: 1 for the pattern and for its turned copies."""
        overlaps: Floats = np.abs(self.products(state, known))
        return overlaps

    def products(self, state: ArrayLike, known: ArrayLike | None = None) -> Phasors:
        """⟨pattern, state⟩/N for each pattern; its angle is how far the state is turned."""
        states, mask = self._row(state, known)
        products: Phasors = self.weights.products(phasors(states, self.levels, mask))[0]
        return products / self.cells

    def nearest(self, state: ArrayLike, known: ArrayLike | None = None) -> int:
        """The pattern with the greatest overlap; of turned copies, the one least turned."""
        products = self.products(state, known)
        return int(np.argmax(np.abs(products) + 1e-9 * products.real))

    def judge(self, state: ArrayLike, prefer: int | None = None) -> Verdict:
        """Whether a state is a stored pattern, a turned one or neither. `prefer` wins ties."""
        return self._verdict(self._row(state, None)[0], prefer)

    def inspect(self, frame: Frame, flat_index: int) -> NeuronReading:
        """One neuron's inputs in a frame, and what each method makes of them."""
        neuron = whole_number(flat_index, "the neuron", most=self.cells - 1)
        return read_neuron(self.weights, frame, neuron)

    def start(
        self, cue: ArrayLike, known: ArrayLike | None, options: RecallOptions
    ) -> tuple[Dynamics, Batch]:
        """A single run before its first iteration."""
        dynamics = Dynamics(options.resolved(self.rule, self.cells))
        weights = BatchWeights([self.weights], np.zeros(1, np.intp))
        return dynamics, dynamics.start(weights, *self._row(cue, known), np.array([options.trial]))

    def energies(self, rows: States, known: Mask | None = None) -> Floats:
        """The energies of flat rows of states, which are taken to be valid."""
        return self.weights.energy(phasors(rows, self.levels, known))

    def _row(self, state: ArrayLike, known: ArrayLike | None) -> tuple[States, Mask | None]:
        return as_cues(state, known, self.levels, self.shape, many=False)

    def _verdict(self, row: States, prefer: int | None) -> Verdict:
        found = self._judge(row, self._preferred(None if prefer is None else [prefer], 1))
        return Verdict(KINDS[kind_numbers(found[1], found[2])[0]], *found[:, 0].tolist())

    def _preferred(self, prefer: ArrayLike | None, count: int) -> Integers | None:
        return None if prefer is None else as_indices(prefer, "prefer", count, len(self.patterns))

    def _frames(self, dynamics: Dynamics, batch: Batch) -> Iterator[Frame]:
        def frame(at: Batch, changed: int, event: int) -> Frame:
            energy = float(self.energies(at.states, at.known)[0])
            return dynamics.frame(at, self.shape, energy, changed, event)

        yield frame(batch, 0, NOTHING)
        for after, events, _ in dynamics.follow(batch):
            yield frame(after, count_differing(batch.states, batch.known, after.states), events[0])
            batch = after


def recall_together(
    networks: Sequence[HopfieldNetwork],
    cues: Sequence[ArrayLike],
    options: RecallOptions,
    known: Sequence[ArrayLike | None] | None = None,
    trials: Sequence[ArrayLike | None] | None = None,
    prefer: Sequence[ArrayLike | None] | None = None,
) -> list[RecallResults]:
    """`recall_many` for many networks in one batch, which their few slow trials then share.

    The networks must have one shape, K and rule. `cues`, `known`, `trials` and `prefer` hold, for
    each network, what its `recall_many` would be given, and each result is the one that it would
    return. Trials count from `options.trial` in each network unless given, so give the networks
    different numbers (such as set·100 + trial) where they are to draw independently.
    """
    if len({(network.shape, network.levels, network.rule) for network in networks}) != 1:
        raise ValueError("give at least one network, and all of one shape, levels and rule")
    first = networks[0]
    nothing = [None] * len(networks)
    dynamics = Dynamics(options.resolved(first.rule, first.cells))
    checked = [
        as_cues(some, mask, first.levels, first.shape, many=True)
        for _, some, mask in zip(networks, cues, nothing if known is None else known, strict=True)
    ]
    counts = [len(rows) for rows, _ in checked]
    numbers = np.concatenate(
        [
            np.arange(n) + options.trial if given is None else as_indices(given, "trials", n)
            for n, given in zip(counts, nothing if trials is None else trials, strict=True)
        ]
    )
    preferred = [
        network._preferred(given, n)
        for network, n, given in zip(
            networks, counts, nothing if prefer is None else prefer, strict=True
        )
    ]
    states = np.concatenate([rows for rows, _ in checked])
    masks = None
    if any(mask is not None for _, mask in checked):
        masks = np.concatenate([np.ones(r.shape, bool) if m is None else m for r, m in checked])
    owners = np.repeat(np.arange(len(networks)), counts)
    weights = BatchWeights([network.weights for network in networks], owners)
    states, stops, iterations = dynamics.run(weights, states, masks, numbers)

    results = []
    stop_names, kind_names = np.array([name or "" for name in EVENT_NAMES]), np.array(KINDS)
    for network, count, end, liked in zip(
        networks, counts, np.cumsum(counts), preferred, strict=True
    ):
        rows = slice(end - count, end)
        match, rotation, distance = network._judge(states[rows], liked)
        results.append(
            RecallResults(
                state=states[rows].reshape(count, *first.shape),
                levels=first.levels,
                options=dynamics.options,
                warning=network.warning,
                stop=stop_names[stops[rows]],
                verdict=kind_names[kind_numbers(rotation, distance)],
                match=match,
                rotation=rotation,
                distance=distance,
                iterations=iterations[rows],
            )
        )
    return results
