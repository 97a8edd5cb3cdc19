import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hopfield_gui as hg
from hopfield_gui.memory.methods.soft import HAND_OVER
from hopfield_gui.memory.methods.soft_beliefs import Prior, mean_phasors
from hopfield_gui.memory.methods.soft_cues import turned_to_cue
from hopfield_gui.memory.network import recall_together
from tests.memory.letters import LETTERS
from tests.memory.plain import circle, matrix, random_patterns


def plain_beliefs(prior, field, levels):
    exponents = (field[:, None] * circle(range(levels), levels).conj()).real
    exponents = np.where(prior > 0, exponents, -np.inf)
    weights = prior * np.exp(exponents - exponents.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def plain_first_attempt(patterns, levels, cue, known):
    """The beliefs of the cue and of each iteration, as the manual gives them, with N × K arrays."""
    w = matrix(patterns, levels, "projection")
    own, cells = np.diag(w).real, len(cue)
    load, axes = own.mean(), 1 if levels == 2 else 2
    prior = np.full((cells, levels), 0.45 / levels)
    prior[known, cue[known]] += 0.55
    field, confidence = np.zeros(cells, complex), np.zeros(cells)
    for iteration in itertools.count():
        beliefs = plain_beliefs(prior, field, levels)
        yield beliefs
        sent = means = beliefs @ circle(range(levels), levels)
        if iteration:
            echo = min(0.9, np.mean(confidence * (1 - abs(means) ** 2)) / axes)
            sent = (means - echo * field / confidence) / (1 - echo)
        else:
            inside, outside = np.mean(abs(w @ sent) ** 2), np.mean(abs(sent - w @ sent) ** 2)
            sent = sent / np.sqrt(inside - load * outside / (1 - load))
        error = np.mean(abs(sent - w @ sent) ** 2) / (1 - load)
        estimate = (w @ sent - own * sent) / (1 - own)
        variance = np.maximum(error / axes * own / (1 - own), np.mean((abs(estimate) - 1) ** 2))
        share = 0.8 if iteration else 1
        field += share * (estimate / variance - field)
        confidence += share * (1 / variance - confidence)


def pictures(count, side, levels):
    """Smooth and much alike, as photographs are."""
    waves = np.cos(np.outer(np.arange(5), np.linspace(0, np.pi, side)))
    fields = waves.T @ np.random.default_rng(0).normal(size=(count, 5, 5)) @ waves
    return (levels / (1 + np.exp(-0.5 * fields))).astype(int)


def drawings(levels, count=10):
    """Thin lines of ink."""
    sheets = np.zeros((count, 16, 16), int)
    for sheet, lines in zip(sheets, random_patterns(count, 3, 16), strict=True):
        sheet[lines[0], lines[1] // 2 :] = sheet[2:, lines[1]] = sheet[:10, lines[2]] = levels - 1
    return sheets


def spoiled(net, damage, count):
    sources = net.patterns[np.arange(count) % len(net.patterns)]
    made = [damage.apply(source, net.levels, seed) for seed, source in enumerate(sources)]
    known = [np.ones(net.shape, bool) if mask is None else mask for _, mask in made]
    return sources, np.array([cue for cue, _ in made]), np.array(known)


def share_exact(net, damage, count, method="soft"):
    sources, cues, known = spoiled(net, damage, count)
    states = net.recall_many(cues, known, method, max_iterations=HAND_OVER).state
    return (states == sources).reshape(count, -1).all(axis=1).mean()


@pytest.mark.parametrize(("levels", "tolerance"), [(2, 1e-9), (5, 0.03), (32, 0.03), (256, 0.03)])
def test_points_and_beliefs_follow_the_plain_reference(levels, tolerance):
    patterns = random_patterns(25, 100, levels)
    net = hg.HopfieldNetwork(patterns, levels)
    cue, known = hg.Damage(noise=0.5, hidden=0.1).apply(patterns[0], levels, seed=3)
    frames = list(net.steps(cue, known, "soft"))[:-1][:4]
    assert len(frames) == 4
    for frame, plain in zip(
        frames, plain_first_attempt(patterns, levels, cue, known), strict=False
    ):
        assert abs(frame.points - plain @ circle(range(levels), levels)).mean() < tolerance
        beliefs = np.array([net.inspect(frame, neuron).belief for neuron in range(0, 100, 5)])
        assert abs(beliefs - plain[::5]).sum(axis=1).mean() < 3 * tolerance


@pytest.mark.parametrize("levels", [3, 4, 17, 256])
def test_means_match_sums_over_the_states_for_fields_of_every_strength(levels):
    generator = np.random.default_rng(levels)
    field = np.exp(generator.uniform(-8, 16, (2, 500)) + 2j * np.pi * generator.random((2, 500)))
    tones = np.array([[0, 1], [levels - 1, 0]])
    favoured = np.stack([generator.integers(levels, size=500), generator.choice(tones[1], 500)])
    odds = generator.choice([0, 1.0, levels], (2, 500))
    means = mean_phasors(Prior(favoured, odds, tones, np.array([False, True])), field, levels)
    allowed = [np.ones(levels), np.isin(range(levels), tones[1])]
    for row, (typical, worst) in enumerate([(0.003, 0.1), (1e-9, 1e-7)]):
        prior = allowed[row] + odds[row, :, None] * np.eye(levels)[favoured[row]]
        plain = plain_beliefs(prior, field[row], levels) @ circle(range(levels), levels)
        errors = abs(means[row] - plain)
        assert np.median(errors) < typical
        # The table blurs only a strong field that lies almost on a boundary between two states.
        assert np.quantile(errors, 0.95) < worst


@pytest.mark.parametrize(
    ("count", "levels", "noise", "least"),
    [(30, 64, 0.3, 0.99), (30, 32, 0.5, 0.92), (50, 32, 0.3, 0.95), (60, 32, 0.3, 0.6)],
)
def test_recalls_random_patterns_unrotated(count, levels, noise, least):
    net = hg.HopfieldNetwork(random_patterns(count, 100, levels), levels)
    assert share_exact(net, hg.Damage(noise=noise), 120) >= least


@pytest.mark.parametrize(
    ("patterns", "levels", "damage"),
    [
        (pictures(12, 24, 256), 256, hg.Damage(noise=0.7)),
        (pictures(12, 24, 256), 256, hg.Damage(block=0.25)),
        (pictures(12, 24, 32), 32, hg.Damage(jitter=0.1)),
        (drawings(2), 2, hg.Damage(block=0.25)),
        (drawings(4), 4, hg.Damage(noise=0.5)),
        (drawings(8), 8, hg.Damage(jitter=0.1)),
        (drawings(16), 16, hg.Damage(noise=0.5)),
        (drawings(256), 256, hg.Damage(noise=0.3, hidden=0.4)),
    ],
)
def test_recalls_pictures_and_drawings_at_least_as_well_as_fast_recall(patterns, levels, damage):
    net = hg.HopfieldNetwork(patterns, levels)
    assert share_exact(net, damage, 48) >= max(0.9, share_exact(net, damage, 48, "fast") - 0.03)


@pytest.mark.parametrize("levels", [2, 3, 16, 256])
def test_a_row_runs_the_same_alone_and_among_other_networks(levels):
    sets = [random_patterns(30, (16, 16), levels), drawings(levels, 30)]
    nets = [hg.HopfieldNetwork(patterns, levels) for patterns in sets]
    cases = [spoiled(net, hg.Damage(noise=0.7, block=0.2, hidden=0.1), 4) for net in nets]
    _, cues, known = zip(*cases, strict=True)
    limit = HAND_OVER + 10
    together = recall_together(nets, cues, hg.RecallOptions(max_iterations=limit), known)
    for net, some, masks, many in zip(nets, cues, known, together, strict=True):
        for trial, (cue, mask) in enumerate(zip(some, masks, strict=True)):
            alone = net.recall(cue, mask, max_iterations=limit, trial=trial)
            assert np.array_equal(alone.state, many.state[trial])
            assert (alone.stop, alone.iterations) == (many.stop[trial], many.iterations[trial])


def test_it_sees_only_the_span_of_the_patterns():
    patterns = random_patterns(20, 100, 32)
    turned = (patterns[::-1] + np.arange(1, 21)[:, None]) % 32
    cues = hg.add_noise(patterns, 0.4, 32, seed=1)
    results = hg.HopfieldNetwork(turned, 32).recall_many(cues, method="soft")
    assert np.array_equal(results.state, patterns)
    assert set(results.verdict) == {"rotated"}


@pytest.mark.parametrize("damage", [hg.Damage(noise=0.8), hg.Damage(jitter=0.1)])
def test_the_cue_picks_the_rotation(damage):
    patterns = random_patterns(8, 1000, 32).astype(np.uint8)
    cues, _ = damage.apply(patterns, 32, seed=1)
    turned = (patterns + 4 * np.arange(8, dtype=np.uint8)[:, None]) % 32
    assert np.array_equal(turned_to_cue(turned, cues, None, 32), patterns)


def test_points_move_out_to_the_circle_and_the_inspector_explains_them():
    net = hg.HopfieldNetwork(random_patterns(30, 100, 16), 16)
    frames = list(net.steps(hg.add_noise(net.patterns[0], 0.4, 16, seed=1)))
    lengths = [abs(frame.points).mean() for frame in frames]
    assert lengths[0] == pytest.approx(0.55)
    assert lengths == sorted(lengths)
    assert np.allclose(frames[-1].points, circle(net.patterns[0], 16))
    reading = net.inspect(frames[-1], 7)
    assert reading.belief[reading.picks["soft"]] == pytest.approx(1)
    assert reading.picks["soft"] == net.patterns[0, 7]
    assert net.inspect(next(net.steps(net.patterns[0], method="fast")), 7).belief is None


def test_where_it_finds_nothing_the_result_is_that_of_fast_recall():
    net = hg.HopfieldNetwork(random_patterns(30, 100, 16), 16)
    cue, known = random_patterns(1, 100, 16, seed=9)[0], np.arange(100) > 10
    soft, fast = (net.recall(cue, known, method, escape=0) for method in ("soft", "fast"))
    assert np.array_equal(soft.state, fast.state)
    assert (soft.stop, soft.iterations) == (fast.stop, fast.iterations + HAND_OVER)


@pytest.mark.parametrize(("count", "levels", "margin"), [(60, 32, 0), (50, 4, 0), (60, 2, 200)])
def test_a_failure_in_a_crowded_memory_gives_the_cue_back(count, levels, margin):
    patterns = np.pad(random_patterns(count, 100, levels), [(0, 0), (0, margin)])
    net = hg.HopfieldNetwork(patterns, levels)
    _, cues, _ = spoiled(net, hg.Damage(noise=0.6), 10)
    results = net.recall_many(cues)
    failed = results.stop == "limit"
    assert failed.sum() >= 5
    assert np.array_equal(results.state[failed], cues[failed])
    assert set(results.iterations[failed]) == {HAND_OVER + 1}


@pytest.mark.parametrize(("count", "ending"), [(30, "fast recall"), (60, "back to the cue")])
def test_restarts_and_stages_tell_the_attempts_apart(count, ending):
    net = hg.HopfieldNetwork(random_patterns(count, 100, 16), 16)
    cue = random_patterns(1, 100, 16, seed=9)[0]
    history = hg.History(net, cue, options=hg.RecallOptions(max_iterations=HAND_OVER + 5))
    list(history.extend())
    run = history.snapshot()
    *attempts, last = run.restarts.tolist()
    assert len(attempts) >= 5
    assert run.frame(attempts[0] - 1).stage == ""
    for number, at in enumerate(attempts, 2):
        assert run.frame(at).stage.startswith(f"attempt {number},")
        assert run.frame(at - 1).stage != run.frame(at).stage
    assert last == HAND_OVER + 1
    assert ending in run.frame(last).stage
    assert {frame.stage for frame in net.steps(cue, method="fast", max_iterations=3)} == {""}


def test_a_crowded_row_gives_up_while_its_neighbour_hands_over():
    nets = [hg.HopfieldNetwork(random_patterns(count, 100, 16), 16) for count in (30, 60)]
    cue, known = random_patterns(1, 100, 16, seed=9), np.arange(100) > 10
    options = hg.RecallOptions(max_iterations=HAND_OVER + 5)
    roomy, crowded = recall_together(nets, [cue] * 2, options, [known] * 2)
    assert (roomy.iterations[0], crowded.iterations[0]) == (HAND_OVER + 5, HAND_OVER + 1)
    guess = nets[1].recall(cue[0], known, max_iterations=1).state
    assert np.array_equal(crowded.state[0], np.where(known, cue[0], guess))


def test_the_inspector_gives_the_next_state_even_across_attempts():
    net = hg.HopfieldNetwork(random_patterns(50, 100, 16), 16)
    cue, known = random_patterns(1, 100, 16, seed=9)[0], np.arange(100) > 10
    frames = list(net.steps(cue, known, max_iterations=30))
    assert frames[-1].stage
    for frame, following in itertools.pairwise(frames):
        picks = [net.inspect(frame, neuron).picks["soft"] for neuron in range(0, 100, 9)]
        assert picks == following.state[::9].tolist()


def test_a_history_replays_attempts_and_the_hand_over_from_few_checkpoints():
    net = hg.HopfieldNetwork(random_patterns(30, 100, 16), 16)
    cue, limit = random_patterns(1, 100, 16, seed=9)[0], HAND_OVER + 5
    history = hg.History(net, cue, options=hg.RecallOptions(max_iterations=limit), budget=100_000)
    assert list(history.extend())[-1] == limit
    for frame in list(net.steps(cue, max_iterations=limit))[::-5]:
        assert np.array_equal(history.snapshot().frame(frame.iteration).points, frame.points)


@pytest.mark.parametrize("levels", [2, 7, 256])
def test_a_clean_or_a_turned_pattern_stays_and_takes_one_iteration(levels):
    net = hg.HopfieldNetwork(LETTERS * (levels - 1), levels)
    cues = np.concatenate([net.patterns, (net.patterns.astype(int) + 1) % levels])
    results = net.recall_many(cues, method="soft")
    assert np.array_equal(results.state, cues)
    assert set(results.iterations) == {1}


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.sampled_from([2, 3, 4, 256]), st.integers(1, 9), st.integers(1, 9), st.integers(0, 999))
def test_tiny_blank_and_saturated_networks_give_sound_frames(levels, count, cells, seed):
    generator = np.random.default_rng(seed)
    patterns = generator.integers(generator.choice([1, 2, levels]), size=(count, cells))
    known = (generator.random(cells) < generator.random()) | (np.arange(cells) == 0)
    net = hg.HopfieldNetwork(patterns, levels)
    for frame in net.steps(generator.integers(levels, size=cells), known, max_iterations=30):
        assert abs(frame.points).max() <= 1 + 1e-9
        assert net.inspect(frame, cells - 1).belief.sum() == pytest.approx(1)
    if frame.event == "global_minimum":
        assert frame.energy == pytest.approx(-cells / 2)


@pytest.mark.parametrize(
    ("rule", "keywords", "reason"),
    [
        ("hebbian", {}, "projection rule"),
        ("projection", {"update": "async"}, "at once"),
        ("projection", {"temperature": 0.1}, "temperature 0"),
    ],
)
def test_it_is_the_default_only_where_it_makes_sense(rule, keywords, reason):
    assert hg.HopfieldNetwork(LETTERS).recall(LETTERS[0]).options.method == "soft"
    net = hg.HopfieldNetwork(LETTERS, rule=rule)
    assert net.recall(LETTERS[0], **keywords).options.method == "fast"
    with pytest.raises(ValueError, match=reason):
        net.recall(LETTERS[0], method="soft", **keywords)


@pytest.mark.parametrize("levels", [8, 256])
@pytest.mark.parametrize("company", ["blank", "negative", "blank and drawings"])
def test_a_grey_picture_is_not_taken_for_a_drawing(levels, company):
    # Beside any of these, the weights alone look like those of drawings.
    for picture in pictures(6, 16, levels):
        others = [levels - 1 - picture] if company == "negative" else [0 * picture]
        others.extend(drawings(levels, 3) if "drawings" in company else [])
        net = hg.HopfieldNetwork([picture, *others], levels)
        result = net.recall(hg.add_noise(picture, 0.3, levels, seed=1))
        assert np.array_equal(result.state, picture)
        assert result.iterations <= 5
