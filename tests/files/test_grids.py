import textwrap

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from hopfield_gui.files.errors import FileError
from tests.files.letters import LETTERS, drawn, flat, read

MARKS = ["#.", "# ", "X-", "x_", "Xo", "O.", "0 ", "10", "1.", "+-", "█░", "■□", "⬛⬜", "@·", "M."]


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.splitlines())


def headed(headings, blocks, gap="\n\n"):
    return gap.join(f"{heading}\n{block}" for heading, block in zip(headings, blocks, strict=True))


@pytest.mark.parametrize("marks", MARKS)
@pytest.mark.parametrize("divider", ["\n\n", "\n\n\n", "\n=====\n", "\n----------\n", "\n---\n"])
def test_any_ink_on_any_paper_with_any_divider(marks, divider):
    assert_array_equal(read(trimmed(divider.join(drawn(*marks)))).states, LETTERS)


@pytest.mark.parametrize("marks", ["#.", "X ", "10", "1 "])
@pytest.mark.parametrize(
    "names", ["FJP", "012", "XO7", ["Größe", "big cat", "10"], ["P1", "P2", "P3"]]
)
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_names(marks, names, gap):
    if set(marks) & {"X", "1"} & set("".join(names)) and (gap == "\n" or marks[1] == " "):
        names = [f"name: {name}" for name in names]
    found = read(headed(names, drawn(*marks), gap).encode())
    assert_array_equal(found.states, LETTERS)
    assert found.names == [name.removeprefix("name: ") for name in names]


@pytest.mark.parametrize("form", ["# {}", "{}:", "--- {} ---", "[{}]", "// {}", "% {}"])
def test_names_lose_their_decoration(form):
    found = read(headed([form.format(name) for name in "FJP"], drawn()))
    assert_array_equal(found.states, LETTERS)
    assert found.names == list("FJP")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, newline):
    text = headed(["Übung", "é", "€"], drawn("×", "·")).replace("\n", newline)
    found = read(text.encode(encoding))
    assert_array_equal(found.states, LETTERS)
    assert found.names == ["Übung", "é", "€"]


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(drawn(between=" ")),
        textwrap.indent("\n\n".join(drawn()), "    "),
        "\n".join(line.rstrip(".") for line in "\n\n".join(drawn()).splitlines()),
        "Three letters, for week 2\n\n" + "\n\n".join(drawn()) + "\n\nThe end\n",
        "```text\n" + "\n\n".join(drawn()) + "\n```",
        "\n\n".join(drawn("*", " ")).replace("\n", " \n") + " ",
        "3 7 5\n" + "\n".join(drawn()),
        "5 7\n" + "\n".join(drawn("1", "0")),
        "\n\n".join(drawn()).replace("####.\n", "####.\n\n", 1),
        "\n\n".join(drawn("#", "\u00a0")),
    ],
)
def test_other_ways_of_typing_them(text):
    assert_array_equal(read(text).states, LETTERS)


@pytest.mark.parametrize("divider", ["\n\n", "\n=\n"])
def test_a_blank_row_inside_a_letter_does_not_cut_it(divider):
    letters = LETTERS.copy()
    letters[1, 1] = 0
    assert_array_equal(
        read(trimmed(divider.join(drawn("#", " ", letters=letters)))).states, letters
    )


@pytest.mark.parametrize("marks", ["#.", "10"])
def test_a_pattern_on_each_line(marks):
    assert_array_equal(read("\n".join(flat(*marks, "")), shape=(7, 5)).states, LETTERS)


def test_digits_are_states():
    found = read("0\n012\n345\n\n7\n670\n001", levels=8)
    assert found.names == ["0", "7"]
    assert found.states.tolist() == [[[0, 1, 2], [3, 4, 5]], [[6, 7, 0], [0, 0, 1]]]


def test_grids_of_different_sizes_are_not_stretched():
    found = read("##\n#.\n\n#...\n####")
    assert found.states.tolist() == [[[0, 1, 1, 0], [0, 1, 0, 0]], [[1, 0, 0, 0], [1, 1, 1, 1]]]


def test_a_drawing_is_scaled_to_a_shape_that_its_rows_would_also_fill():
    text = drawn(letters=np.tri(16, dtype=int)[None])[0]
    assert read(text, shape=(4, 4)).states.shape == (1, 4, 4)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("#..#\n#..#\n#?.#\n####", "line 3 has '\\?'"),
        ("Dear all,\nthe lecture is on Tuesday.\nBring a pen.", "holds no pattern"),
        ("\n".join(flat("1", "0", ""))[:-4], "line 3 is shorter"),
        (bytes(range(256)), "not a picture, text"),
    ],
)
def test_refusals(data, cause):
    with pytest.raises(FileError, match=cause):
        read(data)


def test_a_lone_drawing_keeps_its_blank_rows():
    face = ["01000010", "01000010", "00000000", "10000001", "01000010", "00111100"]
    cells = np.array([[list(map(int, row)) for row in face]])
    assert_array_equal(read(trimmed(drawn("#", " ", letters=cells)[0])).states, cells)


def test_stars_with_spaces_between_but_not_stripes():
    assert_array_equal(read(trimmed("\n\n".join(drawn("*", " ", " ")))).states, LETTERS)
    assert read("# # #\n# # #").states.tolist() == [[[1, 0, 1, 0, 1]] * 2]


@pytest.mark.parametrize("marks", ["# ", "#.", "10"])
@pytest.mark.parametrize("frame", ["+-+|++", "┌─┐│└┘"])
def test_a_frame_is_not_part_of_the_drawing(marks, frame):
    a, rule, b, side, c, d = frame
    letters = np.pad(LETTERS, [(0, 0), (1, 0), (0, 1)])
    boxes = [
        [a + rule * 6 + b, *(side + row + side for row in block.split("\n")), c + rule * 6 + d]
        for block in drawn(*marks, letters=letters)
    ]
    assert_array_equal(read("\n".join(map("\n".join, boxes))).states, letters)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("spelling", [("#", "."), ("1", "0"), ("1", "0", ",")])
def test_names_under_their_grids(spelling, gap):
    captioned = zip(drawn(*spelling), "FJP", strict=True)
    found = read(gap.join(f"{block}\n {name}" for block, name in captioned))
    assert_array_equal(found.states, LETTERS)
    assert found.names == list("FJP")


@pytest.mark.parametrize("marks", ["#.", "X ", "10"])
def test_rows_that_are_strings_in_a_program(marks):
    lists = ['    "' + block.replace("\n", '",\n    "') + '",\n]' for block in drawn(*marks)]
    found = read(headed([f"{name} = [" for name in "FJP"], lists))
    assert_array_equal(found.states, LETTERS)
    assert found.names == list("FJP")


@pytest.mark.parametrize("separator", [",", " ", "\t"])
@pytest.mark.parametrize("names", ["FJP", "375"])
def test_a_label_and_a_run_of_bits(names, separator):
    text = "\n".join(map(separator.join, zip(names, flat(between=""), strict=True)))
    found = read(text, shape=(7, 5))
    assert_array_equal(found.states, LETTERS)
    assert found.names == list(names)


def test_runs_of_bits_are_not_large_numbers():
    with pytest.raises(FileError, match="side by side or the rows of one"):
        read("1111 0001\n1000 0011")
