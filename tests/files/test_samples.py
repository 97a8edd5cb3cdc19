import subprocess
import sys

import pytest
from numpy.testing import assert_array_equal

from hopfield_gui.files.errors import FileError, ShapeNeededError
from hopfield_gui.files.patterns import read_patterns
from tests.files.letters import EXPECTED, LETTERS, SAMPLES

GOOD = {name: case for name, case in EXPECTED["files"].items() if "refused" not in case}
FLAT = [name for name, case in GOOD.items() if "shape" in case.get("options", {})]


@pytest.mark.parametrize("name", GOOD)
def test_each_sample_gives_the_letters(name):
    found = read_patterns(SAMPLES / name, **GOOD[name].get("options", {}))
    assert_array_equal(found.states, LETTERS[: GOOD[name]["patterns"]], strict=True)
    assert found.levels == 2
    assert len(found.names) == len(found.states)
    assert found.names == GOOD[name].get("names", found.names)


@pytest.mark.parametrize("name", sorted(EXPECTED["files"].keys() - GOOD))
def test_a_refusal_names_the_file_and_the_cause(name):
    with pytest.raises(FileError) as refusal:
        read_patterns(SAMPLES / name)
    assert str(refusal.value) == f"{SAMPLES / name}: {EXPECTED['files'][name]['refused']}"


@pytest.mark.parametrize("name", FLAT)
def test_a_missing_shape_is_asked_for_with_the_right_one_first(name):
    with pytest.raises(ShapeNeededError, match=name) as question:
        read_patterns(SAMPLES / name)
    assert question.value.candidates[0] == (7, 5)


def test_importing_loads_no_reader():
    check = (
        "import sys, hopfield_gui.files.patterns;"
        "print([m for m in sys.modules if m in ('PIL', 'chardet') or '.readers.' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"
