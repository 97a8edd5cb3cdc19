import copy
import random
from pathlib import Path

import numpy as np
import pytest

from hopfield_gui.document import project_file
from hopfield_gui.document.examples import recall_examples
from hopfield_gui.document.project import Project, Snapshot
from hopfield_gui.document.project_file import ProjectFile, load_project, save_project
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.files.project import read_project, write_project
from hopfield_gui.files.writing import write_patterns
from hopfield_gui.memory.history import History
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.pairs import PairMemory
from tests.document.filled import NAMES, NOTES, assert_same, filled_project

VERSION_1 = Path(__file__).parents[1] / "data" / "version-1.hopfield"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.hopfield"


def save(project, path):
    snapshot = project.prepare_to_save()
    save_project(path, ProjectFile(snapshot))
    project.mark_saved(snapshot, path)


def opened(path):
    project = Project()
    project.start_over(load_project(path).snapshot, path)
    return project


def slide(project):
    project.recall.edit(project.recall.document.with_damage(noise=0.11), "Noise")


def draw(project):
    document = project.recall.document
    project.recall.edit(document.with_patterns(document.patterns.adding_random(1, 1)), "Draw")


def open_letters(project, **how):
    project.recall.open(recall_examples()["letters"].load(), "Letters", **how)


def runs_of(document, until=None):
    patterns = document.patterns
    for setup in document.setups:
        network = HopfieldNetwork(patterns.stack(patterns.stored), patterns.levels, setup.rule)
        options = setup.options(document.options)
        history = History(network, *document.damaged_cue, options, document.target)
        list(history.extend(until))
        yield history.snapshot()


def test_a_project_reopens_whole_and_runs_the_same(path):
    project = filled_project()
    save(project, path)
    again = opened(path)
    for name in ("recall", "pairs", "experiments"):
        assert_same(again.store(name).document, project.store(name).document)
    runs = (runs_of(each.recall.document) for each in (project, again))
    for before, after in zip(*runs, strict=True):
        assert before.energies.tolist() == after.energies.tolist()
        assert (before.state == after.state).all()
    assert again.notes == NOTES
    assert not again.modified


def test_version_1_still_opens():
    loaded = load_project(VERSION_1)
    recall, pairs, experiments = (desk.mine.document for desk in loaded.snapshot.desks.values())
    assert (loaded.workspace, loaded.snapshot.notes) == ("pairs", NOTES)

    patterns, cue = recall.patterns, recall.cue
    assert (patterns.shape, patterns.levels) == ((8, 8), 8)
    assert tuple(p.name for p in patterns.items) == NAMES
    assert recall.names == NAMES[:3]
    assert patterns.items[0].picture.cells.ravel().tolist() == list(range(256))
    assert (recall.source.name, cue.damage.noise, cue.damage.hidden) == ("=1+1", 0.25, 0.125)
    assert (recall.plain_cue[0][0] == 7).all()
    assert recall.plain_cue[1].all(axis=1).tolist() == [True] * 7 + [False]
    assert [(s.rule, s.method, s.update) for s in recall.setups] == [
        ("projection", "fast", "sync"),
        ("hebbian", "conventional", "async"),
    ]
    assert (recall.options.seed, recall.colour_map) == (7, "cyclic")
    assert next(runs_of(recall)).wrong[-1] == 0

    scratch = loaded.snapshot.desks["recall"].scratch
    assert (scratch.title, len(scratch.document.names)) == ("Letters", 26)

    assert (pairs.names, pairs.options.order, pairs.options.rate) == (("A", "B", "C"), 1, 0.5)
    assert pairs.cue[1].all(axis=1).tolist()[:4] == [True, True, True, False]
    inputs, targets = (side.stack(side.items) for side in (pairs.inputs, pairs.targets))
    assert PairMemory(inputs, targets).recall(inputs[1]).match == 1

    assert (experiments.own.names, experiments.measure) == (NAMES[:3], "exact")
    assert (experiments.plan.seed, experiments.plan.methods) == (3, ("fast",))
    assert experiments.shown.complete
    assert experiments.shown.trials_done == 10


def test_the_command_line_and_the_window_read_each_others_projects(path, tmp_path):
    save(filled_project(), path)
    found = read_patterns(path)
    write_patterns(tmp_path / "plain.hopfield", found)
    document = opened(tmp_path / "plain.hopfield").recall.document
    assert (document.names, document.source.name) == (NAMES[:3], "ramp")
    assert (document.patterns.stack(document.patterns.stored) == found.states).all()


def test_without_a_file_only_work_counts_as_a_change():
    project = Project()
    slide(project)
    open_letters(project)
    assert not project.modified
    draw(project)
    assert project.modified
    project.recall.undo()
    assert not project.modified
    project.write_notes("x")
    assert project.modified


def test_with_a_file_every_change_counts_but_looking_around_does_not(path):
    project = Project()
    slide(project)
    save(project, path)
    assert project.pairs.document.names
    open_letters(project)
    slide(project)
    assert not project.modified
    draw(project)
    assert project.modified
    project.recall.back_to_mine()
    assert not project.modified
    project.pairs.edit(project.pairs.document.with_options(order=1), "Order")
    assert project.modified


def test_a_saved_example_is_the_users_work_even_after_undo(path):
    project = Project()
    slide(project)
    save(project, path)
    project.recall.undo()
    assert project.modified
    for each in (project, opened(path)):
        open_letters(each)
        assert each.recall.desk.mine.document.names[0] == "cat"


def test_a_scratch_is_saved_with_the_work_behind_it(path):
    project = filled_project()
    open_letters(project)
    draw(project)
    save(project, path)
    assert not project.modified
    desk = opened(path).recall.desk
    assert_same(desk.mine.document, project.recall.desk.mine.document)
    assert_same(desk.scratch.document, project.recall.document)
    assert (desk.scratch.title, desk.scratch.holds_work) == ("Letters", True)
    project.recall.back_to_mine()
    assert project.modified


def test_a_scratch_with_no_work_behind_it_becomes_the_project(path):
    project = Project()
    open_letters(project, as_scratch=True)
    save(project, path)
    assert read_patterns(path).names[0] == "A"
    assert opened(path).recall.desk.scratch is None


def test_another_project_leaves_nothing_of_the_last():
    project = filled_project()
    project.start_over(Snapshot.for_drawing())
    assert not project.recall.document.names
    assert not project.experiments.document.results
    assert (project.notes, project.pairs.undo_name, project.modified) == ("", None, False)


def test_only_recovery_can_name_a_file_to_save_to(path):
    project = Project()
    slide(project)
    save_project(path, ProjectFile(project.snapshot(), origin=Path("a.hopfield")), recovering=True)
    assert load_project(path).origin is None
    recovered = load_project(path, recovering=True)
    assert recovered.origin == Path("a.hopfield")
    assert not recovered.snapshot.desks["recall"].mine.holds_work


def changed(tree, place, value):
    tree = copy.deepcopy(tree)
    node = tree
    for key in place[:-1]:
        node = node[key]
    if value is ...:
        del node[place[-1]]
    else:
        node[place[-1]] = value
    return tree


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("recall patterns items 0 picture levels", 4, "a cell is 255, but there are only 4 levels"),
        ("recall patterns items 0 id", 2, "the same id"),
        ("recall patterns shape 0", 0, "a side of the grid must be at least 1"),
        ("recall patterns shape 0", 9999, "too large"),
        ("recall cue source", 99, "a pattern that is not there"),
        ("recall rule", "oja", "rule must be one of"),
        ("recall rivals 0 method", "slow", "method must be one of"),
        ("recall colour_map", "jet", "colour_map must be one of"),
        ("pairs targets items 0", ..., "each input needs one target"),
        ("experiments plan neurons", 5, "does not fit its patterns"),
        ("experiments results 0 plan sets", 1, "do not fit the number of trials"),
        ("notes", 3, "notes: it must be text"),
    ],
)
def test_damage_is_refused_with_the_file_and_the_cause(path, place, value, cause):
    keys = [int(key) if key.isdigit() else key for key in place.split()]
    write_project(path, changed(read_project(VERSION_1), keys, value))
    with pytest.raises(FileError, match=r"work\.hopfield: the project is damaged") as caught:
        load_project(path)
    assert cause in str(caught.value)


def places_in(node, place=()):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node))[:2]:
            yield (*place, key)
            yield from places_in(node[key], (*place, key))


ODD = [
    *(..., None, True, -1, 0, 1, 3, 257, 10**6, 2**31, 10**30, 10**400, 0.5, 1e300, float("nan")),
    *("", "x", "dense", "soft", "async", "capacity", "pairs", [], [1], [[]], {}),
    *(np.zeros(shape, np.uint8) for shape in ((), (3,), (0, 0), (2, 2), (1, 2, 2), (1, 600))),
    *(np.full((2, 2), 255, np.uint8), np.zeros((2, 2)), np.arange(4)),
]


def use(snapshot):
    """Whatever the window would first do with it."""
    for name, desk in snapshot.desks.items():
        document = desk.mine.document
        if name == "recall" and document.patterns.stored:
            assert len(list(runs_of(document, 1))) == len(document.setups)
        elif name == "pairs":
            assert document.cue[0].shape == document.inputs.shape
        elif name == "experiments":
            assert "exact" in document.shown.table()


def test_any_one_odd_value_is_refused_or_harmless(monkeypatch):
    tree = read_project(VERSION_1)
    del tree["recall_scratch"], tree["scratches"]
    places, chance, refused = list(places_in(tree)), random.Random(1), 0
    for _ in range(400):
        odd = changed(tree, chance.choice(places), chance.choice(ODD))
        monkeypatch.setattr(project_file, "read_project", lambda _, odd=odd: odd)
        try:
            snapshot = load_project(VERSION_1).snapshot
        except FileError:
            refused += 1
        else:
            use(snapshot)
    assert 200 < refused < 400
