"""Storkey's rule: Hebbian learning, less what the network already answers to the pattern."""

from collections.abc import Callable

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, Phasors, States
from hopfield_gui.memory.phases import blocks, phasors
from hopfield_gui.memory.rules.weights import InTurn, Weights
from hopfield_gui.memory.span import coordinates

MAX_CELLS = 4096
_PATTERNS_AT_ONCE = 64


class Storkey(Weights):
    label = "Storkey"
    tip = (
        "Learns one pattern at a time, like the Hebbian rule, but takes off the interference of "
        "those before it. It holds more, and depends on the order of the patterns."
    )

    def __init__(self, patterns: States, levels: int) -> None:
        super().__init__(patterns, levels)
        self._phasors = phasors(patterns, levels)
        self.diagonal = np.zeros(self.cells)
        self._matrix = np.zeros((self.cells, self.cells), self._phasors.dtype)
        for block in blocks(len(patterns), 1, _PATTERNS_AT_ONCE):
            self._learn(self._phasors[block])

    @classmethod
    def too_large(cls, count: int, cells: int) -> str | None:
        if cells > MAX_CELLS:
            return (
                f"The Storkey rule needs the whole weight matrix, so it takes at most "
                f"{MAX_CELLS:,} cells (64×64), not {cells:,}. Use a smaller grid or another rule."
            )
        if count > cells:
            return (
                f"The Storkey rule diverges with more patterns than cells: at most {cells:,} fit, "
                f"not {count:,}. Store fewer, or use another rule."
            )
        return None

    def inputs(self, x: Phasors, self_connections: bool = True) -> Phasors:
        inputs: Phasors = x @ self._matrix.T
        return inputs

    def input_to(self, x: Phasors, neuron: int) -> complex:
        return complex(self._matrix[neuron] @ x[0])

    def energy(self, x: Phasors) -> Floats:
        energies: Floats = -0.5 * np.vecdot(x, self.inputs(x)).real
        return energies

    def products(self, x: Phasors) -> Phasors:
        return coordinates(x, self._phasors)

    def entries(self, rows: Integers, columns: Integers) -> Phasors:
        entries: Phasors = self._matrix[np.ix_(rows, columns)]
        return entries

    def summary(self, x: Phasors) -> Phasors:
        return self.inputs(x)

    def in_turn(self, summary: Phasors, neurons: Integers) -> InTurn:
        before = np.take_along_axis(summary, neurons, axis=1)
        from_earlier = np.tril(self._matrix[neurons[:, :, None], neurons[:, None, :]])

        def visit(changes: Phasors) -> tuple[Phasors, Callable[[], Phasors]]:
            def after() -> Phasors:
                moved = changes.any(axis=0)
                # W is Hermitian, so its rows, which lie together in memory, serve as its columns.
                rows = self._matrix[neurons[:, moved]]
                total: Phasors = summary + (changes[:, None, moved].conj() @ rows)[:, 0].conj()
                return total

            return before + (from_earlier @ changes[:, :, None])[:, :, 0], after

        return visit

    def _learn(self, patterns: Phasors) -> None:
        """With h = Wx and a = x/2 - h, the rule is W ← (1 + 2/N)·W + (a·x* + x·a*)/N off the
        diagonal. The terms of several patterns are gathered, and added in one matrix product."""
        growth, scale = 1 + 2 / self.cells, 1.0
        terms = np.empty_like(patterns)
        diagonal = np.zeros(self.cells)
        for done, (x, old) in enumerate(zip(patterns, self.inputs(patterns), strict=True)):
            earlier, their_terms = patterns[:done], terms[:done]
            new = coordinates(x, earlier) @ their_terms + coordinates(x, their_terms) @ earlier
            answer = scale * (old + new - diagonal * x)
            scale *= growth
            terms[done] = (x / 2 - answer) / (self.cells * scale)
            diagonal += 2 * (terms[done] * x.conj()).real
        left, right = np.concatenate([terms, patterns]).T, np.concatenate([patterns, terms]).conj()
        for rows in blocks(self.cells, self.cells, 2**19):
            self._matrix[rows] += left[rows] @ right
            self._matrix[rows] *= scale
        np.fill_diagonal(self._matrix, 0)
