import io
import json
import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from hopfield_gui.files.errors import FileError
from tests.files.letters import LETTERS, drawn, read

ROWS = LETTERS.reshape(3, 35)
NAMED = dict(zip("FJP", LETTERS.tolist(), strict=True))


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def npz(**arrays):
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


@pytest.mark.parametrize(
    "array",
    [
        LETTERS > 0,
        LETTERS.astype(">i4"),
        LETTERS.astype(np.float16) * 2 - 1,
        np.asfortranarray(LETTERS),
        LETTERS[..., None],
        LETTERS[:, None],
        ROWS,
        ROWS[..., None],
        ROWS.T,
        ROWS.ravel(),
    ],
)
def test_npy_of_any_type_and_layout(array):
    assert_array_equal(read(npy(array), shape=(7, 5)).states, LETTERS)


def test_a_colour_array_is_a_picture():
    large = LETTERS[0].repeat(6, 0).repeat(6, 1)
    colours = np.where(large[..., None], [0, 0, 0], [255, 255, 255])
    assert_array_equal(read(npy(colours), levels=2).states[0], large)


@pytest.mark.parametrize(
    "data",
    [
        npz(**NAMED),
        npz(x=ROWS, y=list("FJP")),
        npz(x_train=LETTERS[:2], y_train=["F", "J"], x_test=LETTERS[2:], y_test=["P"]),
        json.dumps(NAMED),
        f"```json\n// letters\n{json.dumps(NAMED)}\n```",
        json.dumps({"levels": 2.0, **NAMED}),
        json.dumps({"version": 1, "data": NAMED}),
        json.dumps({"labels": list("FJP"), "data": ROWS.tolist(), "about": "letters"}),
        json.dumps([{"name": name, "size": [7, 5], "pixels": NAMED[name]} for name in NAMED]),
        json.dumps({name: {"cells": cells} for name, cells in NAMED.items()}),
        json.dumps(
            {"set": [{"label": n, "x": r.tolist()} for n, r in zip("FJP", ROWS, strict=True)]}
        ),
        json.dumps({name: text.split() for name, text in zip("FJP", drawn(), strict=True)}),
    ],
    ids=range(12),
)
def test_names_beside_the_arrays(data):
    found = read(data, shape=(7, 5))
    assert_array_equal(found.states, LETTERS)
    assert found.names == list("FJP")


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (npy(np.array([{}])), "a.npy", "pickles are never loaded"),
        (npz(a=np.array([{}])), "a.npz", "pickles are never loaded"),
        (pickle.dumps([1]), "a.npy", "pickles are never loaded"),
        (npy([[1, np.nan]]), "a.npy", "NaN"),
        (npy(np.array(["a"]))[:-1] + b"\xff", "a.npy", "damaged"),
        (npy([[1j, 1]]), "a.npy", "complex"),
        (npy(np.zeros((0, 4))), "a.npy", "no pattern"),
        (npy(np.zeros((2,) * 5)), "a.npy", "is not .patterns, rows, columns"),
        (npy(LETTERS)[:-9], "a.npy", "cut short"),
        (npy(LETTERS).replace(b"(3, 7, 5), }      ", b"(3, 7, 5000000), }"), "a.npy", "cut short"),
        (b"[[1, 0], [1]]", "a.json", "not all of one length"),
        (b"[[1, null], [1, 0]]", "a.json", "null"),
        (b"[[1, NaN], [1, 0]]", "a.json", "NaN"),
        (b"[[1, 0],\n[1 0]]", "a.json", "line 2 is not valid JSON"),
        (b"[" * 100_000, "a.json", "nested too deeply"),
        (b"MATLAB 5.0", "a.mat", "writematrix"),
        (b"PK\x03\x04", "a.xlsx", "save the sheet as CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, name, cause):
    with pytest.raises(FileError, match=f"{name}: .*{cause}"):
        read(data, name)
