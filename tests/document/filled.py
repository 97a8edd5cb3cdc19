"""A small project with something unusual in every field."""

from dataclasses import replace
from functools import cache

import numpy as np

from hopfield_gui.document.experiments import ExperimentsDocument, OwnSet
from hopfield_gui.document.pairs import pair_examples
from hopfield_gui.document.patterns import PatternSet, Picture
from hopfield_gui.document.project import Project
from hopfield_gui.document.recall import RecallDocument, Setup
from hopfield_gui.document.records import to_tree
from hopfield_gui.experiments.running import run_remaining

NOTES = "Press Space.\nWhy does <b>B</b> fail? ∑ 字"
NAMES = ("ramp", "=1+1", "<b>x", "left out")


@cache
def recall_document():
    random = np.random.default_rng(5)
    ramp = Picture(np.arange(256).reshape(16, 16), 256)
    pictures = [ramp, *(Picture(random.integers(8, size=(8, 8)), 8) for _ in range(3))]
    patterns = PatternSet((8, 8), 8).adding(zip(NAMES, pictures, strict=True)).including(4, False)
    document = RecallDocument(patterns).with_source(2).with_damage(noise=0.25, hidden=0.125)
    cells, known = document.plain_cue[0].copy(), np.ones((8, 8), bool)
    cells[0], known[7] = 7, False
    document = document.with_drawn_cue(cells, known).with_settings(seed=7, colour_map="cyclic")
    return document.with_setups((Setup(method="fast"), Setup("hebbian", "conventional", "async")))


@cache
def pairs_document():
    document = next(iter(pair_examples().values())).load().with_options(order=1, rate=0.5)
    cells = document.inputs.cells(document.inputs.items[1].picture)
    known = np.zeros(cells.shape, bool)
    known[:3] = True
    return document.with_cue(cells, known)


@cache
def experiments_document():
    document = ExperimentsDocument().with_own(OwnSet.of(recall_document()))
    document = document.with_settings(sets=2, trials=5, max_iterations=6, methods=("fast",), seed=3)
    return replace(document, measure="exact").with_results(run_remaining(document.shown))


def filled_project():
    project = Project()
    project.recall.edit(recall_document(), "Fill")
    project.pairs.edit(pairs_document(), "Fill")
    project.experiments.edit(experiments_document(), "Fill")
    project.write_notes(NOTES)
    return project


def assert_same(first, second):
    np.testing.assert_equal(to_tree(first), to_tree(second))
