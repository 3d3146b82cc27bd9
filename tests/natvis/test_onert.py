"""onert's natvis, made from the STAND-IN: schema, lint, compilation and evaluation in GDB."""

import pytest

from natvis.compiling import compile_errors
from natvis.lint import problems
from natvis.reading import text_of
from natvis.subjects import Subject
from natvis.walking import walk
from support.oracles.natvis_schema import assert_valid
from support.subjects.onert_package import STAND_IN, stand_in_program

pytestmark = pytest.mark.xdist_group("onert-stand-in")

ONERT = Subject(STAND_IN)
LIBRARIES = ("msvc", "libstdc++")
SUMMARIES = {
    "graph": "graph (0) -> (20)",
    "conv": "Conv2D (0, 1, 2) -> (3)",
    "kernel": "constant FLOAT32[4,3,3,3]",
    "branches": "LinearExecutor",
    "session": "prepared session",
    "mismatched": "<corrupt: the executor's graph is not that of its lowered graph>",
}


@pytest.mark.parametrize("library", LIBRARIES)
def test_it_is_valid(library):
    assert_valid(ONERT.generated(library))


@pytest.mark.parametrize("library", LIBRARIES)
def test_it_keeps_the_rules_and_leaves_nothing_out(library):
    text = text_of(ONERT.generated(library))
    assert problems(text, library) == []
    assert "no natvis for" not in text


def test_it_compiles():
    assert compile_errors(ONERT, {library: text_of(ONERT.generated(library)) for library in LIBRARIES}) == []


def test_it_shows_the_values():
    seen = walk(stand_in_program(), None, ONERT.generated("libstdc++") / "visualizers.natvis", tuple(SUMMARIES))
    assert seen.problems == []
    assert {name: shown.text for name, shown in seen.shown.items()} == SUMMARIES
    operands = {side.name: [each.text for each in side.children] for side in seen.shown["conv"].children}
    assert operands == {"inputs": ["0", "1", "2"], "outputs": ["3"]}
