"""A tensor role that contradicts its class gives a note in natvis, not values."""

import pytest

from natvis.reading import entries
from support.harness.paths import FIXTURES
from support.harness.tool import visualizers

TENSORS = FIXTURES / "tensors"


@pytest.mark.parametrize(
    ("start", "note"),
    [
        ("demo::Misdescribed<std::vector<double", "the shape is not made of integers"),
        ("demo::Misdescribed<int,", "the data holds objects, not int32"),
    ],
)
def test_a_note_stands_in_place_of_the_values(start, note):
    out = visualizers(TENSORS / "classes.cc", "--views", TENSORS / "classes.toml", "--", "-std=c++17")
    [entry] = [entry for name, entry in entries(out).items() if name.startswith(start)]
    assert note in "".join(entry.itertext())
    assert entry.findall(".//Size") == []
