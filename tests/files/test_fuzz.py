"""Whatever is done to a file, it gives valid patterns or our own error."""

import io
import os
import random
import zipfile

import pytest

from hopfield_gui.files.errors import FileError
from hopfield_gui.files.importing import ImportOptions, convert_sources
from hopfield_gui.files.reading import read_data
from hopfield_gui.files.writing import PATTERN_FORMS, write_patterns
from tests.files.letters import SAMPLES, read
from tests.files.test_project import VERSION_1

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "25"))
PIECES = (
    *(bytes([byte]) for byte in b'\n\n,;\t "#.-=[]{}019x\0\xff'),
    *(b"nan", b"1e39", b"-1", b"null", b"true", b"[]", b"{}", b'""', b"9" * 30, b"\n\n", b"name: "),
    *(b"\nlabel,a,b\n", b"shape=2x3 levels=4\n", b"2 2\n", b"0.5", "²٣猫".encode()),
)


def mutated(data, generator):
    data = bytearray(data)
    for _ in range(generator.choice([1, 1, 2, 5])):
        at, other = generator.randrange(len(data) + 1), generator.randrange(len(data) + 1)
        span = generator.choice([0, 1, 1, 3, 20, len(data)])
        pieces = [b"", generator.choice(PIECES), generator.randbytes(1), data[other : other + span]]
        data[at : at + span] = generator.choices(pieces, [1, 4, 1, 1])[0]
    return bytes(data)


def mutated_inside(data, generator):
    """A zip's checksums would otherwise stop every change at the door."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = generator.choice(old.namelist())
        for name in old.namelist():
            new.writestr(
                name, mutated(old.read(name), generator) if name == victim else old.read(name)
            )
    return packed.getvalue()


def fuzz(path):
    data, generator = path.read_bytes(), random.Random(path.name)
    for _ in range(ROUNDS):
        inside = data.startswith(b"PK") and generator.random() < 0.8
        damaged = (mutated_inside if inside else mutated)(data, generator)
        options = ImportOptions(flat_shape=generator.choice([None, (7, 5)]))
        try:
            found = convert_sources([read_data(damaged, path.name)], options).all_or_raise()
        except FileError as error:
            assert str(error).startswith(f"{path.name}: ")
        else:
            assert found.states.max() < found.levels <= 256
            assert len(found.names) == len(found.states)


@pytest.mark.parametrize("path", [*sorted(SAMPLES.glob("[a-z]*")), VERSION_1], ids=lambda p: p.name)
def test_damaged_samples(path):
    fuzz(path)


@pytest.mark.parametrize("suffix", PATTERN_FORMS)
def test_damaged_exports(tmp_path, suffix):
    patterns = read((SAMPLES / "named-no-extension").read_bytes(), levels=16)
    fuzz(write_patterns(tmp_path / f"export{suffix}", patterns)[0])
