"""Soft recall against the paper's two methods: `python benchmarks/soft_recall.py`.

Needs scikit-image (the `benchmarks` dependency group) for its pictures.
"""

import argparse
import math
import string
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
import skimage.data
from PIL import Image, ImageDraw, ImageFont, ImageOps
from threadpoolctl import threadpool_limits

import hopfield_gui as hg
from hopfield_gui.files.bundled import resource_path
from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.memory.arrays import Mask, States
from hopfield_gui.memory.network import recall_together
from hopfield_gui.memory.phases import turned
from hopfield_gui.memory.results import RecallResults

SEED = 20_270
LIMIT = 1000
"""Iterations allowed in the counts of exact recall, to keep the paper's methods affordable."""
PAPER = ("fast", "conventional")

# P, K, noise, and the least share to be recalled.
TARGETS = [
    *((count, levels, 0.3, 0.99) for count in (10, 20, 30) for levels in (16, 32, 64)),
    (30, 32, 0.5, 0.95),
    (30, 32, 0.6, 0.65),
    (50, 32, 0.3, 0.97),
    (60, 32, 0.3, 0.60),
]
DAMAGES = {
    "noise 0.5": hg.Damage(noise=0.5),
    "jitter 0.1": hg.Damage(jitter=0.1),
    "block 0.25": hg.Damage(block=0.25),
    "hidden 0.6": hg.Damage(hidden=0.6),
}
PHOTOGRAPHS = (
    "astronaut brick camera cat coffee coins clock cell grass gravel hubble_deep_field "
    "immunohistochemistry moon page text rocket retina"
)


def ink_of(picture: np.ndarray, side: int) -> States:
    square = ImageOps.fit(Image.fromarray(picture).convert("L"), (side, side), Image.LANCZOS)
    return 255 - np.asarray(square)


def photographs(side: int = 32) -> States:
    return np.array([ink_of(getattr(skimage.data, name)(), side) for name in PHOTOGRAPHS.split()])


def faces() -> States:
    return np.rint(255 * (1 - skimage.data.lfw_subset()[:20])).astype(np.uint8)


def tiles() -> States:
    scene = skimage.data.stereo_motorcycle()[0]
    corners = [(row, column) for row in range(0, 480, 160) for column in range(0, 640, 160)]
    return np.array([ink_of(scene[r : r + 160, c : c + 160], 24) for r, c in corners])


def typeset(characters: str = string.ascii_lowercase) -> States:
    glyphs = [Image.new("1", (16, 20)) for _ in characters]
    for glyph, letter in zip(glyphs, characters, strict=True):
        ImageDraw.Draw(glyph).text((8, 15), letter, 1, ImageFont.load_default(18), anchor="ms")
    return np.array(glyphs) * np.uint8(255)


def coloured_letters() -> States:
    inks = np.random.default_rng(0).integers(100, 256, (26, 1, 1), np.uint8)
    return typeset() // 255 * inks


def scribbles() -> States:
    sheets = [Image.new("1", (20, 20)) for _ in range(12)]
    corners = np.random.default_rng(SEED).integers(1, 19, (len(sheets), 10))
    for sheet, path in zip(sheets, corners, strict=True):
        ImageDraw.Draw(sheet).line(path.tolist(), 1)
    return np.array(sheets) * np.uint8(255)


def example(name: str) -> States:
    return read_patterns(resource_path("examples", name), levels=2).states * np.uint8(255)


# The constants of soft recall were chosen without the last three sets.
SETS: dict[str, Callable[[], States]] = {
    "photographs": photographs,
    "letters": lambda: example("letters.txt"),
    "digits": lambda: example("digits.txt"),
    "small letters": typeset,
    "coloured letters": coloured_letters,
    "scribbles": scribbles,
    "faces": faces,
    "tiles": tiles,
    "signs": lambda: typeset("#$%&*+<=>?@/"),
}


@cache
def picture_network(name: str, levels: int) -> hg.HopfieldNetwork:
    return hg.HopfieldNetwork(SETS[name]().astype(int) * levels // 256, levels)


def damaged(net: hg.HopfieldNetwork, damage: hg.Damage, count: int) -> tuple[States, States, Mask]:
    """The stored patterns in turn, a cue from each, and the cues' known cells."""
    sources = net.patterns[np.arange(count) % len(net.patterns)]
    made = [damage.apply(source, net.levels, SEED + n) for n, source in enumerate(sources)]
    known = [np.ones(net.shape, bool) if mask is None else mask for _, mask in made]
    return sources, np.array([cue for cue, _ in made]), np.array(known)


def exact(states: States, sources: States) -> Mask:
    return (states == sources).reshape(len(sources), -1).all(axis=1)


def successes(net: hg.HopfieldNetwork, damage: hg.Damage, count: int) -> dict[str, Mask]:
    sources, cues, known = damaged(net, damage, count)
    return {
        method: exact(net.recall_many(cues, known, method, max_iterations=LIMIT).state, sources)
        for method in ("soft", *PAPER)
    }


def random_trials(
    count: int, levels: int, noise: float, method: str, limit: int | None
) -> tuple[Mask, list[RecallResults], float]:
    """Fifty cues on each of twenty sets of random patterns, and the time that recall took."""
    sets = np.random.default_rng([SEED, count, levels]).integers(levels, size=(20, count, 100))
    networks = [hg.HopfieldNetwork(patterns, levels) for patterns in sets]
    sources = sets[:, np.arange(50) % count]
    cues = list(hg.add_noise(sources, noise, levels, SEED))
    options = hg.RecallOptions(method, max_iterations=limit)
    start = time.process_time()
    results = recall_together(networks, cues, options, trials=list(np.arange(1000).reshape(20, 50)))
    seconds = time.process_time() - start
    states = np.concatenate([result.state for result in results])
    return exact(states, np.concatenate(sources)), results, seconds


def targets() -> Iterator[str]:
    """Random patterns, N = 100, 1,000 trials: exact recall (median iterations)."""
    yield "| P | K | Noise | Fast | Soft | Target |"
    for count, levels, noise, target in TARGETS:
        cells = []
        for method in ("fast", "soft"):
            right, results, _ = random_trials(count, levels, noise, method, LIMIT)
            median = np.median([result.iterations for result in results])
            cells.append(f"{right.mean():.1%} ({median:.0f})")
        yield f"| {count} | {levels} | {noise} | {' | '.join(cells)} | {target:.0%} |"


def pictures() -> Iterator[str]:
    """Exact recall in 100 trials, soft / the better of the paper's; ! marks a real loss."""
    yield f"| Set | K | {' | '.join(DAMAGES)} |"
    for name in SETS:
        for levels in (2, 8, 32, 256):
            cells = []
            for damage in DAMAGES.values():
                right = successes(picture_network(name, levels), damage, 100)
                soft, best = right["soft"], max((right[method] for method in PAPER), key=np.sum)
                # McNemar's test, since both had the same cues.
                lost = int(best.sum() - soft.sum()) > 2 * math.sqrt((soft != best).sum())
                cells.append(f"{soft.sum()} / {best.sum()}{' !' if lost else ''}")
            yield f"| {name} | {levels} | {' | '.join(cells)} |"


def rotation_ceiling(net: hg.HopfieldNetwork, damage: hg.Damage, count: int) -> float:
    """How often Gaussian noise leaves the true rotation of the true pattern the likeliest."""
    sources, cues, _ = damaged(net, damage, count)
    levels = net.levels
    differences = turned(cues, -sources.astype(int), levels).reshape(count, -1)
    steps = np.arange(levels) + levels * np.arange(-2, 2)[:, None]
    chances = np.log(np.exp(-0.5 * (steps / (damage.jitter * levels)) ** 2).sum(axis=0))
    fits = [chances[turned(differences, -turn, levels)].sum(axis=1) for turn in range(levels)]
    return float(np.mean(np.argmax(fits, axis=0) == 0))


def weak_spots() -> Iterator[str]:
    """Hard cases: exact recall in 340 trials."""
    yield "| Case | Fast | Conventional | Soft | Ceiling |"
    jitter = DAMAGES["jitter 0.1"]
    small = picture_network("photographs", 256)
    cases = {
        "photographs 32×32, K 256, block 0.25": (small, DAMAGES["block 0.25"]),
        "letters, K 16, noise 0.3": (picture_network("letters", 16), hg.Damage(noise=0.3)),
        "letters, K 16, jitter 0.1": (picture_network("letters", 16), jitter),
        "digits, K 4, jitter 0.2": (picture_network("digits", 4), hg.Damage(jitter=0.2)),
        "photographs 32×32, K 256, jitter 0.1": (small, jitter),
        "photographs 64×64, K 256, jitter 0.1": (hg.HopfieldNetwork(photographs(64), 256), jitter),
    }
    for name, (net, damage) in cases.items():
        right = successes(net, damage, 340)
        shares = " | ".join(f"{right[method].mean():.0%}" for method in (*PAPER, "soft"))
        ceiling = (
            f"{rotation_ceiling(net, damage, 340):.0%}"
            if damage.jitter and net.levels == 256
            else ""
        )
        yield f"| {name} | {shares} | {ceiling} |"


def speed() -> Iterator[str]:
    """Processor time on one thread."""
    for limit in (None, 200):
        each = {}
        for method in ("fast", "soft"):
            runs = [random_trials(30, 64, 0.3, method, limit) for _ in range(3)]
            each[method] = min(seconds / right.sum() for right, _, seconds in runs)
        yield (
            f"P 30, K 64, limit {limit or 'by default'}: a right answer takes "
            f"{each['soft'] * 1e6:.0f} µs, {each['soft'] / each['fast']:.2f} of fast recall's time"
        )
    net = hg.HopfieldNetwork(photographs(256), 256)
    for name, damage in DAMAGES.items():
        times, right = [], 0
        for source, cue, known in zip(*damaged(net, damage, len(net.patterns)), strict=True):
            start = time.process_time()
            right += np.array_equal(net.recall(cue, known, "soft").state, source)
            times.append(time.process_time() - start)
        yield (
            f"256×256, K 256, {name}: {right} of {len(times)} exact, "
            f"median {np.median(times):.2f} s, longest {max(times):.2f} s"
        )
    tracemalloc.start()
    net.recall(hg.add_noise(net.patterns[0], 0.5, 256, seed=1), method="soft")
    yield f"256×256, K 256: a recall allocates {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB"
    tracemalloc.stop()


def main() -> None:
    sections = {section.__name__: section for section in (targets, pictures, weak_spots, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    with threadpool_limits(1):
        for name in parser.parse_args().only:
            print(f"\n{sections[name].__doc__}")
            for line in sections[name]():
                print(line, flush=True)


if __name__ == "__main__":
    main()
