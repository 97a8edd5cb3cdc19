"""The one-layer memory that maps one picture to another."""

from hopfield_gui.memory.pairs.answers import Answer
from hopfield_gui.memory.pairs.comparison import Contender, compare, comparison_steps
from hopfield_gui.memory.pairs.exhaustive import CueCount, CueRow, CueScores, SparseCue, score_cues
from hopfield_gui.memory.pairs.explanations import Problem, explain_pairs, explain_training
from hopfield_gui.memory.pairs.groups import InkGroups, group_cells
from hopfield_gui.memory.pairs.history import Curves, TrainingHistory, TrainingSnapshot
from hopfield_gui.memory.pairs.memory import MemoryState, PairMemory, TrainingFrame
from hopfield_gui.memory.pairs.options import PairOptions
from hopfield_gui.memory.pairs.pair_set import PairSet, check_pair_size
from hopfield_gui.memory.pairs.rules import ERRORS, RULES
from hopfield_gui.memory.pairs.sampled import SampledRecall, sample_recall, sampling_steps
from hopfield_gui.memory.pairs.weights import WeightParts

__all__ = [
    "ERRORS",
    "RULES",
    "Answer",
    "Contender",
    "CueCount",
    "CueRow",
    "CueScores",
    "Curves",
    "InkGroups",
    "MemoryState",
    "PairMemory",
    "PairOptions",
    "PairSet",
    "Problem",
    "SampledRecall",
    "SparseCue",
    "TrainingFrame",
    "TrainingHistory",
    "TrainingSnapshot",
    "WeightParts",
    "check_pair_size",
    "compare",
    "comparison_steps",
    "explain_pairs",
    "explain_training",
    "group_cells",
    "sample_recall",
    "sampling_steps",
    "score_cues",
]
