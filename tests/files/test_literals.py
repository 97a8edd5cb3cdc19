import json

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from hopfield_gui.files.errors import FileError
from tests.files.letters import LETTERS, drawn, read

SIGNS = 2 * LETTERS.astype(int) - 1


@pytest.mark.parametrize(
    "arrays",
    [
        [letter.tolist() for letter in LETTERS],
        [f"np.{letter.astype(float)!r}" for letter in SIGNS],
        [f"np.array({letter.ravel().tolist()}).reshape(7, 5)" for letter in SIGNS],
        ["[  # a letter\n[" + b.replace("\n", "],\n[") + "],\n]" for b in drawn("+1", "-1", ", ")],
        ["[" + block.replace("\n", "; ") + "];" for block in drawn("1", "-1", " ")],
        [f"[{block}]; % a letter" for block in drawn("1", "0", " ")],
        ["[" + block.replace("\n", " ...\n") + "]';" for block in drawn("1", "0", " ")],
    ],
    ids=lambda arrays: str(arrays[0])[:12],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_arrays_copied_from_code(arrays, newline):
    lines = [f"{name} = {array}" for name, array in zip("FJP", arrays, strict=True)]
    text = "import numpy as np\n\n" + "\n".join(lines) + "\nall = [F, J, P]"
    found = read(text.replace("\n", newline), shape=(7, 5))
    assert_array_equal(found.states, LETTERS)
    assert found.names == list("FJP")


def test_an_array_as_the_prompt_shows_it():
    assert_array_equal(read(repr(LETTERS)).states, LETTERS)


@pytest.mark.parametrize("text", [repr(np.eye(99)), "a = [[1, 0], [0, x]]", "a = [1 0; 0 x]"])
def test_a_partial_array_is_refused(text):
    with pytest.raises(FileError, match="cut short"):
        read(text)


def test_json_by_columns_as_pandas_writes_it():
    columns = {at: dict(enumerate(column)) for at, column in enumerate(LETTERS[0].T.tolist())}
    assert_array_equal(read(json.dumps(columns)).states, LETTERS[:1])
