"""How training stands, and what one presentation did, in plain sentences."""

from collections.abc import Sequence

import numpy as np

from hopfield_gui.memory.pairs import RULES, MemoryState, TrainingFrame
from hopfield_gui.memory.wording import counted, listed


def describe_training(frame: TrainingFrame, names: Sequence[str]) -> str:
    if not frame.presentation:
        return "Before training: every weight is zero."
    memory = frame.memory
    when = _when(memory, within=frame.presentation % len(names) > 0)
    wrong = [names[pair] for pair in memory.wrong_pairs]
    if not wrong:
        return f"{when}, every pair is right."
    return f"{when}, {listed(wrong)} {'is' if len(wrong) == 1 else 'are'} wrong."


def _when(memory: MemoryState, *, within: bool) -> str:
    if not RULES[memory.options.rule].trained:
        return "After the rule's one step"
    return (
        f"In epoch {memory.epochs + 1:,}" if within else f"After {counted(memory.epochs, 'epoch')}"
    )


def describe_presentation(frame: TrainingFrame) -> str:
    if frame.error is None:
        return "Nothing has been presented yet."
    errors, terms = int(np.count_nonzero(frame.error)), int(frame.term_cells.sum())
    # One presentation moves the weights against an error, but need not remove it.
    wrong = f"Error at {counted(errors, 'cell')}" if errors else "No error"
    added = f"terms added at {counted(terms, 'cell')}" if terms else "no term added"
    return f"{wrong}; {added}."
