import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from hopfield_gui.files.bundled import resource_path
from hopfield_gui.files.errors import FileError, ShapeNeededError
from hopfield_gui.files.patterns import read_patterns
from tests.files.letters import LETTERS, drawn, flat, read

SPELLINGS = [
    *(("1", "0", separator) for separator in (",", ", ", ";", "\t", " ", "   ", "|", " \t")),
    ("+1", "-1", " "),
    ("1", "\u22121", ","),
    ("1", "(1)", ","),
    ("1", "1-", ";"),
    ("１", "０", ","),
    ("1,0", "-1,0", ";"),
    ("1,00", "0,00", " "),
    ('"1,0"', '"0,0"', ","),
    ('"1"', '"0"', ","),
    ("1.000e+00", "-1.000e+00", " "),
    ("255", "0", ","),
    ("TRUE", "FALSE", "\t"),
    ("VERDADERO", "FALSO", ";"),
    ("1", "", "\t"),
    ("x", "", ";"),
    ("#", ".", ","),
]
PIXELS = ",".join(f"pixel{number}" for number in range(35))
NUMBERS = ",".join(map(str, range(35)))


def rows(form, labels="FJP"):
    return "\n".join(form.format(row=r, label=n) for r, n in zip(flat(), labels, strict=True))


def as_csv(table):
    text = io.StringIO()
    np.savetxt(text, table, "%g", ",")
    return text.getvalue()


@pytest.mark.parametrize("spelling", SPELLINGS, ids=str)
def test_any_separator_and_decimal_mark(spelling):
    assert_array_equal(read("\n\n".join(drawn(*spelling))).states, LETTERS)
    assert_array_equal(read("\n".join(flat(*spelling)), shape=(7, 5)).states, LETTERS)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (rows("{label},{row}"), "FJP"),
        (rows("{row},{label}"), "FJP"),
        (rows("{label},{row}", "375"), "375"),
        (rows("{row},{label}", "375"), "375"),
        (rows('"{label}",{row}', ["a, b", "c", "d"]), ["a, b", "c", "d"]),
        (rows("{label}\n{row}"), "FJP"),
        (rows("{label},{row}").replace(",", " "), "FJP"),
        (f"{PIXELS},class\n" + rows("{row},{label}", "010"), "010"),
        (f"id,{PIXELS},name\n" + rows("9,{row},{label}"), "FJP"),
        (f"Letters\nVersion,2\n\nlabel,{PIXELS}\n" + rows("{label},{row},,\n") + "\nEnd", "FJP"),
        (f"sep=,\n{PIXELS}\n" + rows("{row}"), None),
        (f"{NUMBERS}\n" + rows("{row}"), None),
        (f",{NUMBERS}\n" + rows("{label},{row}", "012"), None),
        (rows("{label},{row}") + "\nTotal," + as_csv(LETTERS.reshape(3, 35).sum(0)[None]), "FJP"),
        (f"label,{PIXELS}\n{'-,' * 35}-\n" + rows("{label},{row}", "375"), "375"),
        (rows('"{label}",{row}', ["a\nb", "c", "d"]), ["a b", "c", "d"]),
        (rows("|{row}|").replace(",", "|"), None),
        ("\n\n".join(drawn("1", "0", ",")).replace("\n", "\r\r\n"), None),
        (rows(",,{row}"), None),
        ("3 35\n" + rows("{row}").replace(",", " "), None),
        (rows("[{row}]"), None),
        (as_csv(LETTERS.reshape(3, 35).T), None),
        (as_csv(LETTERS.reshape(21, 5)), None),
        (as_csv(LETTERS.reshape(-1, 1)), None),
        (as_csv(LETTERS.reshape(-1, 1)).replace("\n", ",0\n"), None),
        ("\n".join(as_csv(letter.reshape(-1, 1)) for letter in LETTERS), None),
        (str(LETTERS), None),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_titles_headers_labels_and_layouts(text, names):
    found = read(text, shape=(7, 5))
    assert_array_equal(found.states, LETTERS)
    assert found.names == list(names or ["file 1", "file 2", "file 3"])


def test_columns_go_by_the_numbers_in_their_titles():
    order = sorted(range(35), key=str)
    header = ",".join(f"pixel{number}" for number in order)
    found = read(f"{header}\n" + as_csv(LETTERS.reshape(3, 35)[:, order]), shape=(7, 5))
    assert_array_equal(found.states, LETTERS)


def test_a_title_is_not_the_first_name():
    found = read('"Week 3";"";"";"";""\n;;;;\n' + "\n;;;;\n".join(drawn("1", "0", ";")))
    assert found.names == ["file 1", "file 2", "file 3"]


def test_grids_named_by_digits():
    blocks = zip("012", drawn("1", "0", ";"), strict=True)
    found = read("\n;;;;\n".join(f"{name};;;;\n{block}" for name, block in blocks))
    assert_array_equal(found.states, LETTERS)
    assert found.names == ["0", "1", "2"]


def test_a_grid_with_numbered_rows_and_columns():
    body = [f"{n},{row}" for n, row in enumerate(drawn("1", "0", ",")[0].splitlines())]
    assert_array_equal(read("\n".join([",0,1,2,3,4", *body])).states, LETTERS[:1])


@pytest.mark.parametrize("labelled", [None, "first", "last"])
@pytest.mark.parametrize("count", [3, 26])
def test_rows_of_square_length_are_squares(count, labelled):
    letters = read_patterns(resource_path("examples", "letters.txt"), shape=(8, 8)).states[:count]
    table, labels = letters.reshape(count, 64), np.arange(count)[:, None] % 7 + 2
    parts = {None: [table], "first": [labels, table], "last": [table, labels]}[labelled]
    found = read(as_csv(np.hstack(parts)))
    assert_array_equal(found.states, letters)
    assert found.names[1] == ("3" if labelled else "file 2")


@pytest.mark.parametrize("shape", [(48, 64), (64, 64), (40, 50), (90, 65), (16, 16)])
@pytest.mark.parametrize("name", ["cat.png", "bricks.png"])
def test_a_photograph_in_a_table_is_one_grid(shape, name):
    photo = read_patterns(resource_path("examples", "photographs", name), shape=shape, mode="crop")
    assert_array_equal(read(as_csv(photo.states[0])).states, photo.states)


def test_a_ramp_keeps_its_top_row():
    ramp = np.add.outer(np.arange(8), np.arange(8)) % 8
    assert_array_equal(read(as_csv(ramp)).states[0], ramp)


def test_an_alphabet_in_rows_is_not_taken_for_one_picture():
    path = resource_path("examples", "letters.txt")
    letters = read_patterns(path, shape=(9, 7), mode="crop").states
    with pytest.raises(ShapeNeededError) as question:
        read(as_csv(letters.reshape(26, 63)))
    assert question.value.candidates[0] == (9, 7)


@pytest.mark.parametrize(
    ("numbers", "asked", "levels", "states"),
    [
        ("0 1\n1 0", 8, 8, [0, 7, 7, 0]),
        ("3 9\n9 3", None, 2, [0, 1, 1, 0]),
        ("0 1\n5 2", None, 6, [0, 1, 5, 2]),
        ("0 1\n5 2", 16, 16, [0, 1, 5, 2]),
        ("0 100\n200 255", None, 256, [0, 100, 200, 255]),
        ("0 100\n200 255", 4, 4, [0, 1, 2, 3]),
        ("0 0.2\n0.6 1", None, 256, [0, 51, 153, 255]),
        ("-1 0\n1 1", None, 3, [0, 1, 2, 2]),
        ("0 13107\n65535 0", None, 256, [0, 51, 255, 0]),
        ("-1 -1\n-1 -1", None, 2, [0, 0, 0, 0]),
        ("1 1\n1 1", 4, 4, [3, 3, 3, 3]),
    ],
)
def test_what_numbers_mean(numbers, asked, levels, states):
    found = read(numbers, levels=asked)
    assert (found.levels, found.states.ravel().tolist()) == (levels, states)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,nan,0,1", "line 3 has 'nan', a NaN"),
        ("1,1e999,0,1", "line 3 has '1e999', a NaN or an infinity"),
        ("1,,0,1", "line 3 has an empty cell"),
        ("1,l,0,1", "line 3 has 'l' where a number"),
        ("l,1,0,1", "line 3 has 'l' where a number"),
        ("1,0,1", "line 3 has 3 cells, where the others have 4"),
        ("1,0,1,1,1", "line 3 has 5 cells"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(FileError, match=cause):
        read(f"1,0,0,1\n0,1,1,0\n{row}\n0,1,1,0\n1,0,0,1")


def test_a_shape_that_does_not_fit_is_refused():
    with pytest.raises(ShapeNeededError, match="do not fold into 8x8"):
        read(rows("{row}"), shape=(8, 8))


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("gap", [1, 2])
def test_grids_side_by_side(separator, gap):
    blocks = [block.splitlines() for block in drawn("1", "0", separator)]
    band = "\n".join(map((separator * (gap + 1)).join, zip(*blocks, strict=True)))
    found = read(((separator * (gap + 5)).join("FJP") + f"\n{band}\n\n") * 2)
    assert_array_equal(found.states, [*LETTERS, *LETTERS])
    assert found.names == list("FJPFJP")


@pytest.mark.parametrize("row", ["1,0,1,,0,1", "1,0,1,,0,1,1,,note"])
def test_a_missing_column_does_not_cut_a_grid_in_two(row):
    with pytest.raises(FileError, match="line 1 has an empty cell"):
        read(f"{row}\n" * 3)


@pytest.mark.parametrize("picture", ["010 000 010 010 010", "111 000 111 000 111", "000 110 000"])
def test_rows_of_empty_cells_belong_to_a_lone_grid(picture):
    cells = np.array([[list(map(int, row)) for row in picture.split()]])
    assert_array_equal(read(drawn("x", "", ",", cells)[0]).states, cells)


def test_rows_of_empty_cells_after_flat_rows_are_not_patterns():
    text = "\n".join([*flat("x", ""), *["," * 34] * 10])
    assert_array_equal(read(text, shape=(7, 5)).states, LETTERS)


def test_notes_right_above_the_first_grid_are_not_its_name():
    found = read("Source: week 3\n" + "\n\n".join(drawn("1", "0", ",")))
    assert found.names == ["file 1", "file 2", "file 3"]


@pytest.mark.parametrize("first", [0, 1])
def test_row_numbers_without_a_header(first):
    table = np.c_[np.arange(7) + first, LETTERS[0]]
    assert_array_equal(read(as_csv(table)).states, LETTERS[:1])


def test_grids_one_under_another_are_among_the_shapes_offered():
    with pytest.raises(ShapeNeededError, match="7x5"):
        read(as_csv(np.tile(LETTERS.reshape(21, 5), (2, 1))))


@pytest.mark.parametrize("blank", ["", " ", ",,,,"])
def test_a_blank_line_under_the_top_row_of_a_lone_grid(blank):
    text = drawn("1", "0", ",")[0].replace("\n", f"\n{blank}\n", 1)
    assert_array_equal(read(text).states, LETTERS[:1])


def test_a_title_does_not_cost_a_grid_its_empty_last_row():
    found = read("Letter F,,,,\n,,,,\n" + drawn("x", "", ",")[0] + "\n,,,,")
    assert_array_equal(found.states[0], np.pad(LETTERS[0], [(0, 1), (0, 0)]))
    assert found.names == ["Letter F"]
