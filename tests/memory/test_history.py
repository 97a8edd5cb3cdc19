import threading
import tracemalloc
from dataclasses import asdict

import numpy as np
import pytest

from hopfield_gui import Damage, History, HopfieldNetwork, RecallOptions
from hopfield_gui.memory.dynamics import Dynamics
from tests.memory.plain import PlainNetwork, circle, random_patterns

PATTERNS = random_patterns(30, (8, 10), 32)
NETWORK = HopfieldNetwork(PATTERNS, 32)
CUE, KNOWN = Damage(noise=0.6, hidden=0.1).apply(PATTERNS[4], 32, seed=1)
STUCK = RecallOptions("conventional", max_iterations=90)


def finished(options=STUCK, **settings):
    history = History(NETWORK, CUE, KNOWN, options, **settings)
    list(history.extend())
    return history.snapshot()


def assert_same(frame, other):
    for name, value in vars(frame).items():
        assert name == "evidence" or np.array_equal(value, getattr(other, name)), name


@pytest.mark.parametrize("budget", [0, 40_000, 10**8])
@pytest.mark.parametrize(
    "options",
    [
        STUCK,
        RecallOptions(max_iterations=40),
        RecallOptions(update="async", max_iterations=20),
        RecallOptions(temperature=0.1, max_iterations=10),
    ],
)
def test_any_frame_replays_as_it_first_ran(budget, options):
    run = finished(options, budget=budget)
    frames = list(NETWORK.steps(CUE, KNOWN, **asdict(options)))
    assert run.iterations == len(frames) - 1
    for at in np.random.default_rng(0).permutation(len(frames))[:15]:
        assert_same(frames[at], run.frame(at))


def test_the_curves_describe_the_frames():
    run = finished()
    frames = list(NETWORK.steps(CUE, KNOWN, **asdict(STUCK)))
    assert (run.target, run.stop, run.floor) == (4, "limit", -40)
    assert run.wrong[0] == ((PATTERNS[4] != CUE) | ~KNOWN).sum()
    assert run.wrong[1:].tolist() == [(f.state != PATTERNS[4]).sum() for f in frames[1:]]
    assert run.changed[2] == (frames[1].state != frames[2].state).sum()
    assert np.allclose(run.overlaps, [NETWORK.overlaps(f.state, f.known) for f in frames])
    assert list(run.events) == [(f.iteration, f.event, f.escaped) for f in frames if f.event]
    assert any(event.escaped for event in run.events)
    with pytest.raises(ValueError, match="0 to 90"):
        run.frame(91)


def test_a_pause_is_not_a_stop_and_a_snapshot_stays_as_it_was():
    history = History(NETWORK, CUE, KNOWN, STUCK, target=2)
    assert list(history.extend(3)) == [1, 2, 3]
    early = history.snapshot()
    next(history.extend(50))
    list(history.extend(1000))
    assert (early.stop, early.iterations, len(early.energies), early.target) == (None, 3, 4, 2)
    assert np.array_equal(history.snapshot().energies, finished().energies)
    assert_same(early.frame(3), history.snapshot().frame(3))
    assert not early.energies.flags.writeable


def test_playing_forward_costs_one_step_a_frame(monkeypatch):
    run, steps, advance = finished(budget=25_000), [], Dynamics.advance
    monkeypatch.setattr(Dynamics, "advance", lambda *given: steps.append(1) or advance(*given))
    for at in range(91):
        run.frame(at)
    assert 45 < len(steps) <= 90


def test_frames_can_be_read_while_another_thread_extends():
    expected = finished()
    history = History(NETWORK, CUE, KNOWN, STUCK, budget=25_000)
    worker = threading.Thread(target=lambda: list(history.extend()))
    worker.start()
    while True:
        run = history.snapshot()
        assert_same(run.frame(run.iterations // 2), expected.frame(run.iterations // 2))
        if run.stop:
            break
    worker.join()


def test_a_long_history_keeps_to_its_budget():
    network = HopfieldNetwork(random_patterns(2, 8000, 2), 2, "hebbian")
    options = RecallOptions(temperature=1, max_iterations=200)
    network.recall(network.patterns[0], temperature=1, max_iterations=1)
    tracemalloc.start()
    history = History(network, network.patterns[0], None, options, budget=300_000)
    list(history.extend())
    history.snapshot().frame(127)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert history.nbytes <= 300_000
    assert held < 330_000


def test_the_curves_grow_past_their_first_allotment(monkeypatch):
    expected = finished()
    monkeypatch.setattr("hopfield_gui.memory.history.DEFAULT_ITERATIONS", 7)
    assert np.array_equal(finished().overlaps, expected.overlaps)


def test_a_sweep_can_be_followed_neuron_by_neuron():
    run = finished(RecallOptions("fast", "async", max_iterations=1))
    plain = PlainNetwork(PATTERNS.reshape(30, -1), 32, "projection")
    before = run.frame(0, 0)
    for visited in range(1, 81):
        frame = run.frame(0, visited)
        assert frame.state.flat[frame.neuron] == NETWORK.inspect(before, frame.neuron).picks["fast"]
        x = circle(frame.state, 32) * (True if frame.known is None else frame.known)
        assert frame.energy == pytest.approx(plain.energy(x.ravel()))
        before = frame
    assert np.array_equal(frame.state, run.state)
    assert (frame.known, frame.changed) == (None, run.changed[1])
