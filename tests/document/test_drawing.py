import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopfield_gui.document.drawing import Drawing, brush_tip, ellipse, line, rectangle

SHAPE = (14, 19)
inside = st.tuples(st.integers(0, SHAPE[0] - 1), st.integers(0, SHAPE[1] - 1))
anywhere = st.tuples(st.integers(-30, 40), st.integers(-30, 40))
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def walk(region, seed, steps=SIDES):
    """The plain flood fill."""
    allowed = set(map(tuple, np.argwhere(region).tolist()))
    reached, waiting = np.zeros_like(region), [seed]
    while waiting:
        row, column = cell = waiting.pop()
        if cell in allowed and not reached[cell]:
            reached[cell] = True
            waiting += [(row + down, column + right) for down, right in steps]
    return reached


def picture(mask):
    return ["".join(".#"[int(cell)] for cell in row) for row in mask]


def random_drawing(seed=0, levels=5):
    rng = np.random.default_rng(seed)
    return Drawing(rng.integers(0, levels, SHAPE, np.uint8), levels, rng.random(SHAPE) > 0.2)


def test_small_brush_tips_are_round():
    assert picture(brush_tip(1)) == ["#"]
    assert picture(brush_tip(2)) == ["##", "##"]
    assert picture(brush_tip(3)) == [".#.", "###", ".#."]
    assert picture(brush_tip(4)) == [".##.", "####", "####", ".##."]


@given(inside, inside)
def test_a_line_is_thin_and_joins_its_ends(start, end):
    mask = line(SHAPE, start, end)
    assert walk(mask, start, SIDES + CORNERS)[end]
    assert mask.sum() == max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1


@given(inside, inside, st.integers(2, 9))
def test_a_wide_line_is_the_tip_at_every_cell_of_the_thin_one(start, end, size):
    expected = np.zeros(SHAPE, bool)
    for cell in np.argwhere(line(SHAPE, start, end)):
        for row, column in np.argwhere(brush_tip(size)) + cell - size // 2:
            if 0 <= row < SHAPE[0] and 0 <= column < SHAPE[1]:
                expected[row, column] = True
    assert np.array_equal(line(SHAPE, start, end, size), expected)


@pytest.mark.parametrize("figure", [line, rectangle, ellipse])
@given(start=anywhere, end=anywhere, size=st.integers(1, 6))
def test_a_figure_off_the_grid_is_cropped_not_bent(figure, start, end, size):
    whole = figure((100, 100), tuple(np.add(start, 40)), tuple(np.add(end, 40)), size)
    assert np.array_equal(figure(SHAPE, start, end, size), whole[40:54, 40:59])


def test_outlines_thicken_inwards():
    assert picture(rectangle((5, 7), (4, 6), (0, 1), 2)) == [
        ".######",
        ".######",
        ".##..##",
        ".######",
        ".######",
    ]
    assert picture(ellipse((5, 7), (0, 0), (4, 6))) == [
        "..###..",
        "##...##",
        "#.....#",
        "##...##",
        "..###..",
    ]


@given(inside, inside, st.integers(1, 4))
def test_an_ellipse_is_symmetric_unbroken_and_touches_its_box(start, end, size):
    mask = ellipse(SHAPE, start, end, size)
    (top, left), (bottom, right) = np.minimum(start, end), np.maximum(start, end)
    box = mask[top : bottom + 1, left : right + 1]
    assert box.sum() == mask.sum()
    assert all(side.any() for side in (box[0], box[-1], box[:, 0], box[:, -1]))
    assert np.array_equal(box, box[::-1]) and np.array_equal(box, box[:, ::-1])
    assert np.array_equal(walk(mask, tuple(np.argwhere(mask)[0]), SIDES + CORNERS), mask)


def test_a_fill_stays_inside_an_ellipse():
    ring = Drawing.of(ellipse(SHAPE, (1, 1), (12, 17)).astype(np.uint8), 2)
    patch = ring.patch((6, 9))
    assert patch[2, 9] and not patch[0].any()


@given(st.integers(0, 999), inside)
def test_fill_agrees_with_a_plain_walk(seed, cell):
    rng = np.random.default_rng(seed)
    drawing = Drawing((rng.random(SHAPE) < 0.25).astype(np.uint8), 2, rng.random(SHAPE) > 0.1)
    look = np.where(drawing.known, drawing.cells, 9)
    assert np.array_equal(drawing.patch(cell), walk(look == look[cell], cell))


def test_fill_follows_a_maze_across_the_largest_grid():
    walls = np.zeros((512, 512), np.uint8)
    walls[:, 1::2] = 1
    walls[0, 1::4] = walls[-1, 3::4] = 0
    assert np.array_equal(Drawing.of(walls, 2).patch((300, 300)), walls == 0)


def test_painting_makes_cells_known_and_hiding_keeps_their_states():
    before, area = random_drawing(), rectangle(SHAPE, (2, 2), (9, 9))
    painted, hidden = before.painted(area, 3), before.painted(area, None)
    assert (painted.cells[area] == 3).all() and painted.known[area].all()
    assert np.array_equal(painted.cells[~area], before.cells[~area])
    assert np.array_equal(hidden.cells, before.cells)
    assert np.array_equal(hidden.known, before.known & ~area)
    assert before.same_as(random_drawing())


@pytest.mark.parametrize(("levels", "expected"), [(2, [0, 0, 1, 1]), (256, [0, 51, 204, 255])])
def test_a_stamp_has_soft_edges_only_where_there_are_greys(levels, expected):
    blank = Drawing.of(np.zeros((1, 4), np.uint8), levels)
    assert blank.stamped(np.array([[0, 0.2, 0.8, 1]]), levels - 1).cells.tolist() == [expected]


def test_operations_carry_unknown_cells_along():
    drawing = Drawing(np.uint8([[0, 1, 2], [3, 4, 255]]), 256, np.array([[0, 1, 1], [1, 1, 1]]) > 0)
    assert drawing.inverted().cells.tolist() == [[255, 254, 253], [252, 251, 0]]
    for moved, cells in [
        (drawing.shifted(0, 1), [[2, 0, 1], [255, 3, 4]]),
        (drawing.shifted(1, 0), [[3, 4, 255], [0, 1, 2]]),
        (drawing.flipped(1), [[2, 1, 0], [255, 4, 3]]),
    ]:
        assert moved.cells.tolist() == cells
        assert np.array_equal(moved.known, moved.cells > 0)
    assert not drawing.cleared().cells.any() and drawing.cleared().known_or_none is None
