import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopfield_gui import Damage, add_noise
from tests.memory.plain import random_patterns

INK = np.full((100, 200), 5)


@pytest.mark.parametrize("levels", [2, 16])
def test_noise_may_draw_a_cells_own_state(levels):
    noisy = add_noise(INK * 0, 0.3, levels, seed=1)
    assert (noisy > 0).mean() == pytest.approx(0.3 * (1 - 1 / levels), abs=0.01)
    assert noisy.max() == levels - 1
    assert np.array_equal(noisy, add_noise(INK * 0, 0.3, levels, seed=1))
    assert not np.array_equal(noisy, add_noise(INK * 0, 0.3, levels, seed=2))


def test_jitter_is_gaussian_and_wraps():
    cue, _ = Damage(jitter=0.05).apply(INK * 0, 256, seed=1)
    assert cue.view(np.int8).std() == pytest.approx(12.8, rel=0.03)
    assert (cue > 128).mean() == pytest.approx(0.48, abs=0.02)


@pytest.mark.parametrize("shape", [(100, 200), (400,), (1, 400)])
def test_a_block_covers_its_share_with_paper(shape):
    cue, known = Damage(block=0.25).apply(np.full(shape, 5), 8, seed=3)
    assert (cue == 0).mean() == 0.25
    assert np.prod([np.ptp(axis) + 1 for axis in np.nonzero(cue == 0)]) == cue.size / 4
    assert known is None


def test_hiding_never_takes_the_last_known_cell():
    assert Damage(hidden=0.3).apply(INK, 8, 1)[1].mean() == 0.7
    few = np.zeros(INK.shape, bool)
    few[3, :2] = True
    known = Damage(hidden=1).apply(INK, 8, 1, few)[1]
    assert known.sum() == (known & few).sum() == 1
    assert few.sum() == 2


@pytest.mark.parametrize("kind", ["noise", "block", "hidden"])
@given(amounts=st.tuples(st.floats(0, 1), st.floats(0, 1)), seed=st.integers(0, 999))
def test_more_damage_only_adds_to_less(kind, amounts, seed):
    pattern = random_patterns(1, (9, 14), 7)[0] + 1
    damaged = (Damage(**{kind: amount}).apply(pattern, 8, seed) for amount in sorted(amounts))
    less, more = (cue if known is None else np.where(known, cue, 99) for cue, known in damaged)
    assert np.array_equal(more[less != pattern], less[less != pattern])


def test_the_kinds_draw_independently():
    cue, known = Damage(noise=0.5, hidden=0.5).apply(INK, 256, seed=1)
    assert np.array_equal(cue, add_noise(INK, 0.5, 256, seed=1))
    assert abs(np.corrcoef((cue != INK).ravel(), known.ravel())[0, 1]) < 0.03


def test_bad_amounts_are_refused():
    with pytest.raises(ValueError, match="noise rate must be a number from 0 to 1, not 30"):
        add_noise(INK, 30, 8, seed=1)
    with pytest.raises(ValueError, match="raise `levels`"):
        add_noise(INK, 0.3, seed=1)
    with pytest.raises(ValueError, match="block"):
        Damage(block=-1)


def test_without_a_seed_every_call_draws_afresh():
    assert not np.array_equal(add_noise(INK, 0.3, 8), add_noise(INK, 0.3, 8))
    assert not np.array_equal(*(Damage(hidden=0.3).apply(INK, 8)[1] for _ in range(2)))


def test_true_is_not_taken_for_a_rate_of_one():
    with pytest.raises(ValueError, match="not True"):
        add_noise(INK, True, 8)
