"""Classes without a view of their own: bases of every kind, bit-fields, and dynamic types in a stripped library."""

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import reports_of

SOURCES = FIXTURES / "classes"

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("classes"),
    pytest.mark.parametrize("debugger", ["gdb", "lldb"]),
]


def look(debugger, compiler, *flags):
    """The text of every row by its path, and what the program says that some of them are."""
    library, main = (
        compile_object(compiler, SOURCES / name, ["-std=c++17", "-fPIC", *flags]) for name in ("library.cc", "main.cc")
    )
    program = Program(link(compiler, "zoo", [main, link(compiler, "libzoo.so", [library], ["-shared", "-s"])], []))
    generated = visualizers(SOURCES / "zoo.h", "--views", SOURCES / "views.toml", "--", "-std=c++17")
    seen = observe(Setting(debugger, on_core=False), program, generated, ("held",))
    assert_quiet(seen)
    reports = reports_of(program)
    return dict(rows_below(seen.shown["held"])), {path: reports.content(path).decode() for path in reports.names()}


def rows_below(shown, prefix=""):
    for child in shown.children:
        yield prefix + child.name, child.text
        yield from rows_below(child, f"{prefix}{child.name}.")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_members_show_their_values(debugger, compiler):
    rows, expected = look(debugger, compiler)
    assert {path: rows.get(path) for path in expected} == expected


@pytest.mark.parametrize("flags", [(), ("-fno-rtti",)], ids=["rtti", "no-rtti"])
def test_a_garbage_vptr_shows_no_members(debugger, flags):
    rows, _ = look(debugger, "gcc", *flags)
    assert "no vtable" in rows["garbage"]
    assert "garbage.right" not in rows


def test_an_object_of_an_unrelated_class_shows_no_members(debugger):
    rows, _ = look(debugger, "gcc")
    assert "which is no zoo::Right" in rows["unrelated"]
    assert "unrelated.right" not in rows


def test_without_rtti_objects_keep_their_static_type(debugger):
    rows, expected = look(debugger, "gcc", "-fno-rtti")
    for path in ("as_root.root", "as_left.left", "as_right.right", "whole.diamond"):
        assert rows[path] == expected[path]
    assert "as_right.diamond" not in rows
    assert "no RTTI" in rows["as_right.root"]


def test_relative_vtables_are_read(debugger):
    rows, expected = look(debugger, "clang", "-fexperimental-relative-c++-abi-vtables")
    del expected["stream._M_width"]  # The C++ library has the usual vtables, so the program itself misplaces this.
    assert {path: rows.get(path) for path in expected} == expected
    assert "no vtable" in rows["garbage"]
