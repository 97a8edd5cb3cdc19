"""Why a recall failed, found from the data and put in a sentence or two."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from hopfield_gui.memory import remedies
from hopfield_gui.memory.history import Run
from hopfield_gui.memory.mixtures import mixture_parts
from hopfield_gui.memory.options import RULES, unsuitable
from hopfield_gui.memory.phases import phasors
from hopfield_gui.memory.remedies import Remedy, cures, first_cure
from hopfield_gui.memory.structure import unstable_cells
from hopfield_gui.memory.verdicts import difference
from hopfield_gui.memory.wording import counted, listed

Cause: TypeAlias = Literal[
    "too_many",
    "too_many_levels",
    "too_alike",
    "temperature",
    "rotation",
    "nearer",
    "cycle",
    "mixture",
    "unfinished",
    "stuck",
    "damage",
]

_HEAVY_LOAD = 0.4
_MOST_NAMED = 3


class Diagnosis(NamedTuple):
    cause: Cause
    text: str
    remedy: Remedy | None = None
    patterns: tuple[int, ...] = ()
    """The stored patterns that the text blames."""


def diagnose(run: Run, names: Sequence[str]) -> Diagnosis | None:
    """Why the run, as far as it has got, has not recalled its target; None if it has.

    It may run the cue again under other settings, so call it off the window's thread.
    """
    if len(names) != len(run.network.patterns):
        raise ValueError(f"give a name for each of the {len(run.network.patterns):,} patterns")
    if not run.wrong[-1] and run.stop != "cycle":
        return None
    case = _Case(run, [f"“{name}”" for name in names])
    # The deepest cause first: a cycle hardly matters if the pattern itself is unstable.
    return (
        case.saturated()
        or case.too_many_levels()
        or case.unstable()
        or case.temperature()
        or case.rotation()
        or case.nearer(only_if_reached=True)
        or case.cycle()
        or case.mixture()
        or case.nearer(only_if_reached=False)
        or case.crowded()
        or case.lost()
    )


class _Case:
    """Each method tests one cause."""

    def __init__(self, run: Run, names: list[str]) -> None:
        self.run = run
        self.network = run.network
        self.names = names
        self.name = names[run.target]
        self.found = run.network.judge(run.state, prefer=run.target)
        self.count = len(names)

    def saturated(self) -> Diagnosis | None:
        if not self.network.saturated:
            return None
        text = (
            f"There are too many patterns: {self.count:,} span all {self.network.cells:,} cells, "
            "so every state is stable and nothing is recalled."
        )
        return Diagnosis("too_many", text, remedies.DENSE)

    def too_many_levels(self) -> Diagnosis | None:
        patterns, levels = self.network.patterns, self.network.levels
        if levels < 4 or self.count < 2 or self._is_turned_target():
            return None
        extreme = np.count_nonzero(patterns == 0) + np.count_nonzero(patterns == levels - 1)
        if extreme < 0.95 * patterns.size:
            return None
        if self.run.options.method == "soft" and not self._has_jitter():
            return None
        text = (
            f"These drawings are black and white, and with {levels} levels black and white are "
            "neighbours on the circle, so to the network the drawings are nearly the same."
        )
        return Diagnosis("too_many_levels", text, remedies.TWO_LEVELS)

    def unstable(self) -> Diagnosis | None:
        network, target = self.network, self.run.target
        cells = int(
            unstable_cells(network, self.run.options.method, slice(target, target + 1)).sum()
        )
        if not cells:
            return None
        rule = RULES[network.rule].label
        effect = f"Even with no damage, {counted(cells, 'cell')} of it would change."
        roomy = self.count < network.cells
        remedy = remedies.PROJECTION if roomy else remedies.DENSE
        if roomy and not cures(self.run, remedy) and cures(self.run, remedies.DENSE):
            remedy = remedies.DENSE
        overlaps = network.overlaps(network.patterns[target])
        overlaps[overlaps > 1 - 1e-12] = 0
        # N·overlap² averages 1 between random patterns, and the greatest of P is near 2·ln P.
        squares = network.cells * overlaps**2
        if squares.sum() > 2.5 * (self.count - 1) or squares.max() > 2 * math.log(self.count) + 8:
            order = np.argsort(-overlaps, kind="stable")[:_MOST_NAMED]
            alike = order[overlaps[order] >= overlaps.max() * 0.7].tolist()
            named = listed([f"{self.names[p]} (overlap {overlaps[p]:.2f})" for p in alike])
            text = f"{self.name} is too like {named} for the {rule} rule. {effect}"
            return Diagnosis("too_alike", text, remedy, tuple(alike))
        levels = f" and {network.levels} levels" if network.levels > 2 else ""
        text = (
            f"{self.count:,} patterns are too many for the {rule} rule with {network.cells:,} "
            f"cells{levels}, so {self.name} is not stable. {effect}"
        )
        return Diagnosis("too_many", text, remedy)

    def temperature(self) -> Diagnosis | None:
        temperature = self.run.options.temperature
        if not temperature or not cures(self.run, remedies.COLD):
            return None
        text = (
            f"At temperature {temperature:g} the neurons keep drawing their states at random, "
            f"so the network does not rest on {self.name}."
        )
        return Diagnosis("temperature", text, remedies.COLD)

    def rotation(self) -> Diagnosis | None:
        if not self._is_turned_target() or self.run.stop == "cycle":
            return None
        if self.network.levels == 2:
            text = (
                f"This is the inverse of {self.name}. The weights record only which cells agree, "
                "so a pattern and its inverse are equally stable."
            )
            return Diagnosis("rotation", text, Remedy("Invert it", turn_back=True))
        text = (
            f"This is {self._turned(self.run.target, self.found.rotation)}. The weights record "
            "only the differences between cells, so every turned copy is equally stable."
        )
        return Diagnosis("rotation", text, Remedy("Turn it back", turn_back=True))

    def nearer(self, only_if_reached: bool) -> Diagnosis | None:
        run, network = self.run, self.network
        reached = not self.found.distance
        if only_if_reached and not reached:
            return None
        other = self.found.match if reached else network.nearest(run.cue, run.known)
        products = network.products(run.cue, run.known)
        theirs, ours = np.abs(products[[other, run.target]])
        same = np.array_equal(network.patterns[other], network.patterns[run.target])
        if same or theirs < ours - 1e-9:
            return None
        turn = round(float(np.angle(products[other])) * network.levels / math.tau) % network.levels
        rival = self._turned(other, turn)
        if theirs < ours + 1e-9:
            text = f"The cue overlaps {rival} as much as {self.name}, so it cannot choose."
        else:
            digits = max(2, math.ceil(-math.log10(theirs - ours)))
            text = (
                f"The cue is nearer to {rival} (overlap {theirs:.{digits}f}) than to {self.name} "
                f"({ours:.{digits}f})."
            )
        remedy = first_cure(run)
        return Diagnosis("nearer", text if remedy else f"{text} Damage it less.", remedy, (other,))

    def cycle(self) -> Diagnosis | None:
        if self.run.stop != "cycle":
            return None
        text = (
            f"Updated all at once, {counted(int(self.run.changed[-1]), 'cell')} keep answering one "
            "another's old states and swing back and forth. One at a time, they would settle."
        )
        if unsuitable(self.network.rule, self.run.options.method, "async"):
            return Diagnosis("cycle", text, remedies.ASYNCHRONOUS._replace(method="fast"))
        return Diagnosis("cycle", text, remedies.ASYNCHRONOUS)

    def mixture(self) -> Diagnosis | None:
        if not self.found.distance or self.run.stop not in ("global_minimum", "local_minimum"):
            return None
        parts = mixture_parts(self.network, self.run.state)
        if not parts:
            return None
        text = (
            f"This is a mixture of {listed([self.names[p] for p in parts])}: a state that nobody "
            "stored, which their shared weights make stable too."
        )
        return Diagnosis("mixture", text, first_cure(self.run), tuple(parts))

    def crowded(self) -> Diagnosis | None:
        network = self.network
        if not network.weights.has_global_minimum or network.rank < _HEAVY_LOAD * network.cells:
            return None
        text = (
            f"There are too many patterns for this much damage: {self.count:,} take up "
            f"{network.rank / network.cells:.0%} of what {network.cells:,} cells can hold, which "
            "leaves each a small basin."
        )
        return Diagnosis("too_many", text, first_cure(self.run))

    def lost(self) -> Diagnosis:
        """No particular cause: say where the run is, and what does better."""
        run = self.run
        remedy = first_cure(run)
        away = f"{counted(int(run.wrong[-1]), 'cell')} from {self.name}"
        damage = f"{run.wrong[0] / self.network.cells:.0%} of the cue's cells were wrong or unknown"
        escapes = sum(event.escaped for event in run.events)
        if run.stop == "local_minimum" and self.found.distance:
            text = f"It stopped in a local minimum {away}, where no neuron gains by moving alone."
            return Diagnosis("stuck", text, remedy)
        if run.stop in (None, "limit") and escapes > 1:
            text = f"It has stuck {escapes:,} times, and escape has not freed it. {damage}."
            return Diagnosis("stuck", text, remedy)
        if run.stop == "limit" and run.iterations != run.options.max_iterations:
            text = f"Every attempt failed, so it has gone back to the cue. {damage}."
            return Diagnosis("stuck", text, remedy)
        if run.stop in (None, "limit"):
            text = f"It is still moving after {counted(run.iterations, 'iteration')}, {away}."
            return Diagnosis("unfinished", f"{text} {damage}.", remedy)
        if self.found.distance:
            end = "a state that nobody stored, but whose energy is as low as any pattern's"
        else:
            end = self._turned(self.found.match, self.found.rotation)
        text = f"{damage}, which put it outside the basin of {self.name}. It fell into {end}."
        return Diagnosis("damage", text, remedy)

    def _has_jitter(self) -> bool:
        """Soft recall holds drawings to their two tones, unless damage blurs one into the other."""
        run, levels = self.run, self.network.levels
        turns = difference(run.cue, self.network.patterns[run.target], levels)
        grey = (run.cue != 0) & (run.cue != levels - 1)
        if run.known is not None:
            grey &= run.known
        # Cells that were redrawn evenly point nowhere on average; jittered ones point home.
        return bool(phasors(turns[grey], levels).real.sum() > 0.2 * run.cue.size)

    def _is_turned_target(self) -> bool:
        return self.found.verdict == "rotated" and self.found.match == self.run.target

    def _turned(self, pattern: int, rotation: int) -> str:
        name, levels = self.names[pattern], self.network.levels
        if not rotation:
            return name
        if levels == 2:
            return f"the inverse of {name}"
        return f"{name} turned by {counted(min(rotation, levels - rotation), 'state')}"
