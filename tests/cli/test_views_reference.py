"""docs/reference/views.md: its examples type-check, and it names every key that the generator accepts."""

import re

import pytest

from natvis.reading import entries, text_of
from support.harness.debuggers import Setting
from support.harness.paths import FIXTURES, ROOT
from support.harness.programs import Program, compile_object, link
from support.harness.tool import dbgviz, generate
from support.harness.transcripts import transcript
from support.oracles.pages import example, examples
from support.subjects.manual import source_around

PAGE = (ROOT / "docs/reference/views.md").read_text()
CLASSES = "".join(examples("docs/reference/views.md", language="cpp"))
VIEWS = "\n".join(examples("docs/reference/views.md", language="toml"))


@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["first_layout", "second_layout"])
def test_every_example_fits_its_class(tmp_path, flags):
    (tmp_path / "engine.h").write_text(CLASSES)
    (tmp_path / "views.toml").write_text(VIEWS)
    inputs = (tmp_path / "engine.h", FIXTURES / "user_views/ring.cc", "--views", tmp_path / "views.toml")
    out = generate(tmp_path / "out", *inputs, "--", "-std=c++17", *flags)
    described = re.findall(r'^type = "([\w:]+)', PAGE, re.MULTILINE)
    assert {name.partition("<")[0] for name in entries(out)} >= set(described) > set()


def test_the_fragments_fit_their_classes(tmp_path):
    (tmp_path / "a.h").write_text("struct A { int count_; bool is_small_; int small_, *large_; void* head_; };")
    summary, value = example("docs/reference/views.md", "summary").splitlines()
    for fragment, natvis in (
        (summary, ">empty<"),
        (value, "large_"),
        (f'summary = "a"\n{example("docs/reference/views.md", "[[view.natvis_layout]]")}', "char**"),
    ):
        (tmp_path / "a.toml").write_text(f'[[view]]\ntype = "A"\n{fragment}')
        assert natvis in text_of(generate(tmp_path / "out", "a.h", "--views", "a.toml", cwd=tmp_path))


def test_a_failed_check_reads_as_shown(tmp_path):
    (tmp_path / "engine.h").write_text(CLASSES)
    (tmp_path / "views.toml").write_text(VIEWS)
    inputs = (tmp_path / "engine.h", FIXTURES / "user_views/ring.cc", "--views", tmp_path / "views.toml")
    statements = 'engine::Node node{5, "Add"}, *nodes = &node;\nengine::Graph graph{1, &nodes, nodes};\n'
    source = source_around(statements, str(tmp_path / "engine.h"))
    program = Program(link("gcc", "engine", [compile_object("gcc", source, [])], []))
    [shown] = transcript(Setting("gdb", False), program, generate(tmp_path / "out", *inputs), ["print graph"])
    assert example("docs/reference/views.md", "<corrupt").strip() in shown


@pytest.mark.parametrize(
    "line",
    [
        "odd = 1",
        "natvis.msvc.odd = 1",
        *(f"{kind}.odd = 1" for kind in ("inline", "text", "array", "slots", "chain", "tree")),
        *(f'walk = {{ using = "{walk}", odd = 1 }}' for walk in ("btree", "rope")),
    ],
)
def test_every_key_is_documented(tmp_path, line):
    (tmp_path / "v.toml").write_text(f'[[view]]\ntype = "A"\n{line}\n')
    result = dbgviz("generate", FIXTURES / "user_views/ring.h", "--views", "v.toml", "-o", "out", cwd=tmp_path)
    [keys] = re.findall(r"use one of: (.*)", result.stderr)
    quoted = re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE)))
    assert set(keys.split(", ")) - set(quoted) == set()
