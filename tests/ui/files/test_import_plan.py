import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from hopfield_gui.document.pairs import PairsDocument
from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.document.store import Sheet
from hopfield_gui.files.reading import read_data, read_file
from hopfield_gui.ui.files.import_plan import Choices, parse_take, plan_import
from tests.ui.files.driving import SAMPLES

BLANK = RecallDocument.for_drawing()
DRAWN = BLANK.with_drawn_source(np.eye(16, dtype=np.uint8))


def picture(image):
    data = io.BytesIO()
    image.save(data, "PNG")
    return read_data(data.getvalue(), "photo.png")


def photograph(width=400, height=300):
    return picture(Image.radial_gradient("L").resize((width, height)))


def array(numbers):
    data = io.BytesIO()
    np.save(data, numbers)
    return read_data(data.getvalue(), "numbers.npy")


def planned(sources, document=BLANK, **choices):
    plan = plan_import(sources, Sheet(document), Choices(**choices))
    return plan, None if plan.obstacle else plan.apply(document)


def test_photographs_get_a_grid_that_suits_them_and_keep_their_own():
    plan, document = planned([photograph(), photograph()])
    assert (document.patterns.shape, document.patterns.levels) == ((96, 128), 32)
    assert (len(document.patterns.items), plan.remarks) == (2, [])
    own = document.source.picture
    assert (own.cells.shape, own.levels) == ((300, 400), 256)


def test_photographs_lift_a_coarse_set_and_say_so():
    plan, document = planned([photograph(), photograph(300, 400)], DRAWN)
    assert (document.patterns.shape, document.patterns.levels) == ((128, 128), 32)
    assert "128×128 and K = 32" in plan.remarks[0]
    back = document.with_settings(shape=(16, 16), levels=2).patterns
    assert (back.cells(back.items[0].picture) == np.eye(16)).all()


def test_a_smoothed_drawing_comes_in_at_two_levels_on_the_sets_own_grid():
    page = Image.new("L", (800, 800), 255)
    ImageDraw.Draw(page).ellipse((200, 200, 600, 600), outline=0, width=60)
    drawing = picture(page.resize((200, 200)))
    assert drawing.levels == 256
    assert planned([drawing])[1].patterns.levels == 2
    assert planned([drawing, read_file(SAMPLES / "hash-and-dot.txt")])[1].patterns.levels == 2
    assert planned([drawing], DRAWN)[1].patterns.shape == (16, 16)


def test_numbers_come_in_exactly():
    states = np.random.default_rng(1).integers(100, size=(2, 150, 140))
    patterns = planned([array(states)])[1].patterns
    assert (patterns.stack(patterns.items) == states).all()


def test_cropping_fills_the_grid_and_keeps_the_detail():
    grey = picture(Image.linear_gradient("L").point(lambda v: v // 2).resize((400, 300)))
    patterns = planned([grey], shape=(50, 50), mode="crop")[1].patterns
    assert patterns.stack(patterns.items).min() > 0
    assert patterns.items[0].picture.cells.shape == (300, 300)


def test_a_file_with_more_than_fit_gives_a_sample_or_what_is_asked_for():
    digits = np.random.default_rng(1).integers(256, size=(5000, 4, 4), dtype=np.uint8)
    plan, _ = planned([array(digits)])
    assert (plan.choices.take, plan.available, len(plan.incoming.items)) == ("1-20", 5000, 20)
    assert "ink, or light" in plan.remarks[0]
    patterns = planned([array(digits)], take="4999-, 7", invert=True)[1].patterns
    assert (patterns.stack(patterns.items) == 255 - digits[[4998, 4999, 6]]).all()
    assert "at most 4,096" in planned([array(digits)], take="")[0].obstacle


def test_a_missing_shape_is_asked_for():
    plan, _ = planned([read_file(SAMPLES / "bipolar-rows.csv")])
    assert (plan.choices.flat_shape, len(plan.incoming.items)) == ((7, 5), 3)
    assert "Is 7×5 right?" in plan.remarks[0]
    prime = [array(np.arange(13) % 2)]
    assert "Set the grid" in planned(prime)[0].obstacle
    assert planned(prime, shape=(1, 13))[1].patterns.shape == (1, 13)


def test_pairs_take_small_two_level_copies_of_large_pictures():
    large = replace(
        photograph(512, 512), stacks=(np.tile(photograph(512, 512).stacks[0], (3, 1, 1)),)
    )
    _, pairs = planned([large], PairsDocument.for_drawing(), into="targets")
    assert (pairs.targets.shape, pairs.targets.levels) == ((32, 32), 2)
    assert [p.picture.cells.shape for p in pairs.targets.items] == [(512, 512)] * 3


@pytest.mark.parametrize(
    ("text", "positions"),
    [("", None), ("All", None), ("3", [2]), ("1 - 3, 2; 9", [0, 1, 2, 8]), ("8 to 9", [7, 8])],
)
def test_which_to_take(text, positions):
    assert parse_take(text, 9) == positions


@pytest.mark.parametrize("text", ["0", "10", "1-10", "x", ",", "1-2-3", "9" * 5000, "12-"])
def test_a_bad_choice_of_patterns_says_what_is_wanted(text):
    with pytest.raises(ValueError, match=r"numbers and ranges|from 1 to 9"):
        parse_take(text, 9)
