"""An experiment cut into tasks, which depend on the plan alone and can run anywhere."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.results import Results
from hopfield_gui.experiments.tally import Tally, measures_of, slowest_of
from hopfield_gui.experiments.trials import Material
from hopfield_gui.memory.arrays import Integers, States
from hopfield_gui.memory.batch import BatchWeights
from hopfield_gui.memory.dynamics import Dynamics
from hopfield_gui.memory.methods.method import GLOBAL_MINIMUM, LOCAL_MINIMUM, Events
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.options import RecallOptions
from hopfield_gui.memory.phases import blocks
from hopfield_gui.memory.verdicts import difference

_BATCH_CELLS = 2**19
"""The cells of all the cues that run together: enough that their slowest still make a batch."""
_HELD_NUMBERS = 2**21
"""The most weights, or counts, that the sets of one task may have between them."""
_LEAST_ROUNDS = 2
"""So that even one point is shared between workers."""
_LONG_RUNS = 1000
"""Past this iteration limit a few slow trials, and not the training, are most of a task."""


@dataclass(frozen=True)
class Task:
    """Some whole sets at one P and K. The slices are of the plan's lists."""

    material: Material
    position: tuple[int, int]
    noises: slice
    setups: slice
    sets: range

    @property
    def place(self) -> tuple[int | slice, ...]:
        """Where its counts belong in the experiment's."""
        return (*self.position, self.noises, self.setups)


def tasks_of(results: Results, *, sketching: bool = False) -> Iterator[Task]:
    """The sets that the results lack.

    Every point gets a few before any gets more, so that curves come early and sharpen.
    `sketching` makes those few very few, at the cost of a few per cent in small batches.
    """
    plan = results.plan
    patterns, levels, noises, setups = plan.grid
    positions = list(product(range(patterns), range(levels)))
    long_runs = plan.max_iterations > _LONG_RUNS
    setup_parts = blocks(setups, 1, 1 if long_runs else setups)[::-1]
    for sets in _rounds(plan, sketching or long_runs):
        first = sets.start == 0
        # The low noise rates finish early, and are not kept waiting to be shown.
        halves = blocks(noises, 1, math.ceil(noises / 2) if first and long_runs else noises)
        # Later rounds start with the hardest, so that no worker is left alone with it at the end.
        for noise, at, setup in product(halves, positions[:: 1 if first else -1], setup_parts):
            yield from _undone(Task(results.material(*at), at, noise, setup, sets), results.tally)


def _undone(task: Task, tally: Tally) -> Iterator[Task]:
    starts = np.clip(tally.sets[task.place], task.sets.start, task.sets.stop)
    if (starts == starts[0, 0]).all():
        if sets := range(starts[0, 0], task.sets.stop):
            yield replace(task, sets=sets)
        return
    axis = "setups" if starts.shape[1] > 1 else "noises"
    span: slice = getattr(task, axis)
    for at in range(span.start, span.stop):
        part: dict[str, Any] = {axis: slice(at, at + 1)}
        yield from _undone(replace(task, **part), tally)


def _rounds(plan: Plan, sketching: bool) -> Iterator[range]:
    widest = max(plan.patterns[-1], plan.neurons if "storkey" in plan.rules else 0)
    held = max(widest * plan.neurons, 4 * len(plan.noise) * len(plan.iterations))
    cue_cells = plan.trials * len(plan.noise) * plan.neurons
    most = max(1, min(_BATCH_CELLS // cue_cells, _HELD_NUMBERS // held, plan.sets))
    if not sketching:
        most = min(most, math.ceil(plan.sets / _LEAST_ROUNDS))
    start = 0
    for size in (most // 24, most // 5) if sketching else ():
        end = min(start + max(size, 1), plan.sets)
        if end > start:
            yield range(start, end)
        start = end
    if start < plan.sets:
        for block in blocks(plan.sets - start, 1, most):
            yield range(start + block.start, start + block.stop)


def count_successes(task: Task) -> Tally:
    """Run a task's trials."""
    material, plan = task.material, task.material.plan
    noises, setups = plan.noise[task.noises], plan.setups[task.setups]
    tally = Tally.empty(plan, (len(noises), len(setups)))
    tally.sets[:] = len(task.sets)
    networks: list[HopfieldNetwork] = []
    for column, setup in enumerate(setups):
        if not networks or networks[0].rule != setup.rule:
            networks = _trained(material, task.sets, setup.rule)
        counter = _Counter(plan, task.sets, tally.slowest[:, column])
        cells_each = len(task.sets) * len(noises) * plan.neurons
        for block in blocks(plan.trials, cells_each, _BATCH_CELLS):
            numbers = np.array(task.sets)[:, None] * plan.trials + np.r_[block]
            times = _success_times(material, networks, numbers, noises, setup.options)
            for measure, when in times.items():
                counter.add(measure, numbers, when)
        if "stable" in measures_of(plan):
            numbers = np.array(task.sets)[:, None] * material.count + np.arange(material.count)
            counter.add("stable", numbers, _stable_times(networks, numbers, setup.options))
        by_then = counter.arrivals[..., :-1].cumsum(axis=-1)
        tally.successes[:, column] = by_then.sum(axis=2)
        tally.squares[:, column] = np.square(by_then).sum(axis=2)
    return tally


class _Counter:
    """How many trials of each set succeed at each iteration, and which were slowest."""

    def __init__(self, plan: Plan, sets: range, slowest: Integers) -> None:
        self._measures, self._iterations, self._slowest = (
            measures_of(plan),
            plan.iterations,
            slowest,
        )
        # The last place is for those that never do.
        self.arrivals = np.zeros(
            (*slowest.shape[:2], len(sets), len(plan.iterations) + 1), np.int64
        )

    def add(self, measure: str, numbers: Integers, times: Integers) -> None:
        """`numbers` is (sets, trials) and `times` (sets, noise rates, trials)."""
        index = self._measures.index(measure)
        noises, _, sets, width = self.arrivals.shape
        times = np.broadcast_to(times, (sets, noises, numbers.shape[1])).swapaxes(0, 1)
        places = np.clip(times - self._iterations.start, 0, width - 1)
        places += np.arange(noises * sets).reshape(noises, sets, 1) * width
        counts = np.bincount(places.ravel(), minlength=noises * sets * width)
        self.arrivals[:, index] += counts.reshape(noises, sets, width)
        rows = np.stack(np.broadcast_arrays(numbers, times), axis=-1).reshape(noises, -1, 2)
        self._slowest[:, index] = slowest_of(self._slowest[:, index], rows)


def _trained(material: Material, sets: range, rule: str) -> list[HopfieldNetwork]:
    def network(set_number: int) -> HopfieldNetwork:
        patterns = material.patterns(set_number).reshape(material.count, -1)
        return HopfieldNetwork(patterns, material.levels, rule)

    return [network(0)] * len(sets) if material.one_set else [network(number) for number in sets]


def _success_times(
    material: Material,
    networks: Sequence[HopfieldNetwork],
    numbers: Integers,
    noises: Sequence[float],
    options: RecallOptions,
) -> dict[str, Integers]:
    """By measure, each trial's iteration of success, as (sets, noise rates, trials)."""
    targets = material.targets(numbers.ravel()).reshape(numbers.shape)
    clean = np.stack([net.patterns[rows] for net, rows in zip(networks, targets, strict=True)])
    flat = clean.reshape(numbers.size, -1)
    noisy = [material.cues(flat, numbers.ravel(), noise).reshape(clean.shape) for noise in noises]
    states, stops, iterations = _recall(
        networks, np.stack(noisy, axis=1), numbers[:, None], options
    )
    turns = difference(states, clean[:, None], material.levels)
    turned = (turns == turns[..., :1]).all(axis=-1)
    lowest = stops == GLOBAL_MINIMUM
    late = material.plan.max_iterations + 1
    # A run cut off on its pattern has not settled, but is the poorest example of a failure.
    settled = np.where(lowest | (stops == LOCAL_MINIMUM), iterations, late)
    return {
        "global_minimum": np.where(lowest, iterations, late + 1),
        "exact": np.where(turned & (turns[..., 0] == 0), settled, late + 1),
        "up_to_rotation": np.where(turned, settled, late + 1),
    }


def _stable_times(
    networks: Sequence[HopfieldNetwork], numbers: Integers, options: RecallOptions
) -> Integers:
    """As `_success_times`, for each stored pattern given as its own cue."""
    stored = np.stack([network.patterns for network in networks])
    states, _, _ = _recall(networks, stored, numbers, replace(options, max_iterations=1))
    return np.where((states == stored).all(axis=-1), 1, (options.max_iterations or 0) + 1)[:, None]


def _recall(
    networks: Sequence[HopfieldNetwork], cues: States, numbers: Integers, options: RecallOptions
) -> tuple[States, Events, Integers]:
    """The engine's loop for cues of shape (networks, ..., N), without the search for the nearest
    pattern that its verdicts make: a trial is judged against its own."""
    shape = cues.shape[:-1]
    members = list(dict.fromkeys(network.weights for network in networks))
    owners = np.arange(len(members)).repeat(math.prod(shape) // len(members))
    states, stops, iterations = Dynamics(options).run(
        BatchWeights(members, owners),
        cues.reshape(len(owners), -1),
        None,
        np.broadcast_to(numbers, shape).ravel(),
    )
    return states.reshape(cues.shape), stops.reshape(shape), iterations.reshape(shape)
