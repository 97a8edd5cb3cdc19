"""The engine against the plain way and against the `hopfieldnetwork` package.

Run `python benchmarks/engine.py`. Each figure is a ratio of CPU times within this run, on one
thread. The plain way is a loop over trials with a dense complex128 matrix.
"""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

import hopfield_gui as hg
from hopfield_gui.memory.arrays import Integers, Phasors, States


class Row(NamedTuple):
    work: str
    ours: float
    theirs: float
    least_speedup: float


def best_times(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """The works take turns, so that a busy spell slows them alike."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            start = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - start)
    return best


def random_task(count: int, cells: int, levels: int, trials: int) -> tuple[Integers, States]:
    """Patterns, and cues made from them at the paper's noise rate."""
    patterns = np.random.default_rng(1).integers(levels, size=(count, cells))
    return patterns, hg.add_noise(patterns[np.arange(trials) % count], 0.3, levels, seed=1)


def plain_training(patterns: Integers, levels: int) -> tuple[Phasors, Phasors]:
    """The K phasors, and the projection rule's matrix."""
    circle = np.exp(2j * np.pi * np.arange(levels) / levels)
    columns = circle[patterns].T
    return circle, columns @ np.linalg.inv(columns.conj().T @ columns) @ columns.conj().T


def plain_recall(patterns: Integers, levels: int, cues: States, method: str, limit: int) -> int:
    """Train and run every cue the plain way; returns the number of iterations made."""
    generator = np.random.default_rng(1)
    circle, whole = plain_training(patterns, levels)
    matrix = whole - np.diag(np.diag(whole)) if method == "fast" else whole
    iterations = 0
    for cue in cues:
        state = previous = cue.astype(int)
        for _ in range(limit):
            iterations += 1
            angles = np.angle(matrix @ circle[state])
            new = np.floor(angles * (levels / (2 * np.pi)) + 0.5).astype(int) % levels
            fixed = (new == state).all()
            if fixed and np.abs(whole @ circle[new] - circle[new]).max() < 1e-4:
                break
            if fixed or (new == previous).all():
                hit = generator.random(len(new)) < 0.05
                state = new = np.where(hit, generator.integers(levels, size=len(new)), new)
            previous, state = state, new
    return iterations


def plain_soft_recall(patterns: Integers, levels: int, cues: States) -> int:
    """Soft recall's first attempt for each cue, with N × K beliefs; returns how many it solved."""
    circle, whole = plain_training(patterns, levels)
    own = np.diag(whole).real
    load, solved = own.mean(), 0
    for cue in cues:
        prior = 0.45 / levels + 0.55 * (cue[:, None] == np.arange(levels))
        sent = prior @ circle
        field, confidence = np.zeros(len(cue), complex), np.zeros(len(cue))
        for iteration in range(25):
            inputs = whole @ sent
            error = np.mean(np.abs(sent - inputs) ** 2) / (1 - load)
            gain = 1 if iteration else (np.mean(np.abs(inputs) ** 2) - load * error) ** -0.5
            estimate = gain * (inputs - own * sent) / (1 - own)
            by_length = np.mean((np.abs(estimate) - 1) ** 2)
            variance = np.maximum(error * gain**2 * own / (2 * (1 - own)), by_length + 1e-7)
            share = 0.8 if iteration else 1
            field += share * (estimate / variance - field)
            confidence += share * (1 / variance - confidence)
            exponents = (field[:, None] * circle.conj()).real
            beliefs = prior * np.exp(exponents - exponents.max(axis=1, keepdims=True))
            means = beliefs @ circle / beliefs.sum(axis=1)
            x = circle[np.rint(np.angle(means) * (levels / (2 * np.pi))).astype(int)]
            if np.abs(whole @ x - x).max() < 1e-4:
                solved += 1
                break
            echo = min(0.9, np.mean(confidence * (1 - np.abs(means) ** 2)) / 2)
            sent = (means - echo * field / confidence) / (1 - echo)
    return solved


def many_cues(count: int, levels: int, method: str, plain_method: str) -> Row:
    patterns, cues = random_task(count, 100, levels, 1000)
    network = hg.HopfieldNetwork(patterns, levels)

    def plain() -> None:
        if plain_method == "soft":
            assert plain_soft_recall(patterns, levels, cues) > 0.98 * len(cues)
        else:
            plain_recall(patterns, levels, cues, plain_method, 200)

    times = best_times(
        lambda: network.recall_many(cues, method=method, max_iterations=200),
        plain,
        rounds=3,
    )
    return Row(f"1,000 cues, P {count}, K {levels}, {method}; plain {plain_method}", *times, 8)


def one_cue() -> Row:
    patterns, cues = random_task(20, 100, 32, 200)
    network = hg.HopfieldNetwork(patterns, 32)

    def ours() -> int:
        return sum(network.recall(cue, method="fast").iterations for cue in cues)

    def theirs() -> int:
        return plain_recall(patterns, 32, cues, "fast", 10_000)

    our_time, their_time = best_times(ours, theirs)
    work = "one recall with energies, K 32, an iteration; plain"
    return Row(work, our_time / ours(), their_time / theirs(), 1 / 3)


def against_peer(cells: int, targets: dict[str, float]) -> Iterator[Row]:
    from hopfieldnetwork import HopfieldNetwork as Peer

    patterns, (cue,) = random_task(20, cells, 2, 1)
    spins, cue_spins = (1 - 2 * array.astype(np.int8) for array in (patterns, cue))

    def recall(network: hg.HopfieldNetwork, update: str) -> None:
        assert network.recall(cue, update=update).verdict == "stored"

    def peer_recall(update: str) -> None:
        peer.set_initial_neurons_state(cue_spins.copy())
        peer.update_neurons(0, update, run_max=True)
        assert np.array_equal(peer.S, spins[0])

    start = time.process_time()
    peer = Peer(cells)
    peer.train_pattern(spins.T)
    peer_recall("sync")
    peer_total = time.process_time() - start
    name = f"Hebbian, N {cells:,}"
    if "train" in targets:
        (ours,) = best_times(lambda: recall(hg.HopfieldNetwork(patterns, 2, "hebbian"), "sync"))
        yield Row(f"{name}, train and recall; peer", ours, peer_total, targets["train"])
    network = hg.HopfieldNetwork(patterns, 2, "hebbian")
    for update in ("sync", "async"):
        # Apart, because the peer's matrix would empty the cache before each of our turns.
        (ours,) = best_times(lambda: recall(network, update), rounds=20)  # noqa: B023
        (theirs,) = best_times(lambda: peer_recall(update))  # noqa: B023
        yield Row(f"{name}, one {update} recall; peer", ours, theirs, targets[update])


def tenfold(what: str, small: tuple[int, int], large: tuple[int, int]) -> Row:
    def work(cells: int, trials: int) -> Callable[[], object]:
        patterns, cues = random_task(20, cells, 32, trials)
        network = hg.HopfieldNetwork(patterns, 32)
        return lambda: network.recall_many(cues, method="fast")

    return Row(f"ten times the {what}; a tenth", *best_times(work(*large), work(*small)), 1 / 12)


def rows() -> Iterator[Row]:
    for count, levels in ((10, 16), (20, 32), (30, 64)):
        for method in ("fast", "conventional", "soft"):
            yield many_cues(count, levels, method, method)
        yield many_cues(count, levels, "soft", "fast")
    yield one_cue()
    yield from against_peer(10_000, {"train": 1000, "sync": 50, "async": 5})
    yield from against_peer(1024, {"sync": 2, "async": 2})
    yield tenfold("cells (N 10,000)", (1000, 100), (10_000, 100))
    yield tenfold("trials (10,000)", (100, 1000), (100, 10_000))


def main() -> None:
    print(f"{'work; compared with':<58}{'ours, ms':>10}{'other, ms':>11}  ratio (target)")
    with threadpool_limits(1):
        for work, ours, theirs, least in rows():
            if least >= 1:
                ratio = f"{theirs / ours:,.1f}× as fast (≥ {least:,g})"
            else:
                ratio = f"{ours / theirs:.1f}× the time (≤ {1 / least:g})"
            missed = "" if theirs / ours >= least else "  MISSED"
            print(
                f"{work:<58}{ours * 1e3:>10.3f}{theirs * 1e3:>11.3f}  {ratio}{missed}", flush=True
            )


if __name__ == "__main__":
    main()
