"""The natvis file for clDNN's stand-ins passes the schema, the lint and the compiler, and is evaluated by GDB."""

import pytest

from natvis.compiling import compile_errors
from natvis.lint import problems
from natvis.reading import text_of
from natvis.subjects import Subject
from natvis.walking import walk
from support.oracles.natvis_schema import assert_valid
from support.subjects.cldnn_stand_in import STAND_IN, SUMMARIES, program

CLDNN = Subject(STAND_IN)
LIBRARIES = ("msvc", "libstdc++")

pytestmark = pytest.mark.xdist_group("cldnn")


@pytest.mark.parametrize("library", LIBRARIES)
def test_it_is_valid(library):
    assert_valid(CLDNN.generated(library))


@pytest.mark.parametrize("library", LIBRARIES)
def test_it_keeps_the_rules(library):
    assert problems(text_of(CLDNN.generated(library)), library) == []


def test_it_compiles():
    assert compile_errors(CLDNN, {library: text_of(CLDNN.generated(library)) for library in LIBRARIES}) == []


def test_it_shows_the_layouts_and_says_that_it_cannot_order_the_values():
    seen = walk(program(), None, CLDNN.generated("libstdc++") / "visualizers.natvis", tuple(SUMMARIES))
    assert seen.problems == []
    assert {name: shown.text for name, shown in seen.shown.items()} == SUMMARIES
    assert "natvis cannot follow" in seen.shown["padded"].children[-1].text
    assert "not in this object" in seen.shown["on_device"].children[-1].text
