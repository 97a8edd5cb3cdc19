import subprocess
import sys

import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.files.writing import PATTERN_FORMS
from tests.cli.running import command, refusal
from tests.files.letters import LETTERS, SAMPLES, read

ROWS = SAMPLES / "label-first.csv"


@pytest.mark.parametrize("suffix", PATTERN_FORMS)
def test_to_every_form(capsys, tmp_path, suffix):
    words = "convert", ROWS, "-o", tmp_path / f"out{suffix}", "--shape", "7x5"
    status, output, errors = command(capsys, *words)
    assert (status, errors) == (0, [])
    assert output.startswith("Wrote 3 patterns of 7x5 at 2 levels")
    assert_array_equal(read_patterns(tmp_path).states, LETTERS)


def test_without_an_output_it_prints_text_grids(capsys):
    options = ["--fold", "7x5", "--shape", "14x10", "--levels", "4", "--invert", "--take", "3,1-2"]
    found = read(command(capsys, "convert", ROWS, *options)[1])
    assert found.names == ["5", "3", "4"]
    assert_array_equal(found.states, 3 - 3 * LETTERS[[2, 0, 1]].repeat(2, 1).repeat(2, 2))


def test_the_good_files_come_through_and_the_status_tells_of_the_bad(capsys):
    status, output, errors = command(
        capsys, "convert", SAMPLES / "empty.txt", SAMPLES / "stack.npy"
    )
    assert (status, errors) == (1, [f"hopfield-gui: {SAMPLES / 'empty.txt'}: it holds no pattern"])
    assert_array_equal(read(output).states, LETTERS)


def test_errors_say_what_to_do(capsys, tmp_path):
    assert "give --shape as rows x columns, such as 7x5" in refusal(capsys, "convert", ROWS)
    assert "must end in .png" in refusal(capsys, "convert", ROWS, "-o", tmp_path / "a.mat")
    nowhere = tmp_path / "no" / "a.txt"
    assert "cannot be written" in refusal(capsys, "convert", SAMPLES / "stack.npy", "-o", nowhere)


@pytest.mark.parametrize("name", ["convert", "recall", "associate"])
def test_help(capsys, name):
    with pytest.raises(SystemExit, match="0"):
        command(capsys, name, "--help")
    assert "--shape RxC" in capsys.readouterr().out


def test_no_command_loads_qt():
    check = (
        "import sys; from hopfield_gui.cli.main import main; path = sys.argv[1];"
        "print(main(['convert', path]), main(['recall', path]), main(['associate', path, path]),"
        "      'PySide6' in sys.modules)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", check, SAMPLES / "stack.npy"], text=True
    )
    assert output.splitlines()[-1] == "0 0 0 False"


@pytest.mark.parametrize("name", ["convert", "recall", "associate"])
def test_no_command_writes_over_what_it_reads(capsys, tmp_path, name):
    path, letters = tmp_path / "letters.txt", (SAMPLES / "hash-and-dot.txt").read_bytes()
    path.write_bytes(letters)
    assert "being read" in refusal(capsys, name, path, path, "--take", "1", "-o", path)
    assert path.read_bytes() == letters


def test_a_damaged_tiff_gets_one_line(capfd, tmp_path):
    path = tmp_path / "scan.tif"
    Image.fromarray(LETTERS[0].repeat(9, 0)).save(path, compression="tiff_adobe_deflate")
    data = path.read_bytes()
    path.write_bytes(data[:8] + b"\xff" * 8 + data[16:])
    assert refusal(capfd, "convert", path).endswith("the picture is damaged")
