"""Handles in a provider library whose classes live in a stripped one. cpp_fixtures/bridge is a stand-in."""

import pytest

from natvis.lint import problems
from natvis.reading import entries, text_of
from support.harness.caching import once
from support.harness.debuggers import SETTINGS, child, observe
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet, summary_of
from support.oracles.natvis_schema import assert_valid

BRIDGE = FIXTURES / "bridge"
HANDLES = ("graph_viewer", "node", "graph", "session")
HINT = "the program's compiler flags may differ"

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("bridge")]
everywhere = pytest.mark.parametrize("setting", SETTINGS, ids=str)


@once
def program():
    def compiled(name):
        return [compile_object("gcc", BRIDGE / f"{name}.cc", ["-std=c++17", "-fPIC"])]

    core = link("gcc", "libcore.so", compiled("core"), ["-shared", "-s"])
    provider = link("gcc", "libprovider.so", compiled("provider"), ["-shared"])
    return Program(link("gcc", "bridge", [*compiled("main"), core, provider], []))


def generated(*flags, inputs=("core.h",)):
    return visualizers(*(BRIDGE / name for name in inputs), "--views", BRIDGE / "bridge.toml", "--", *flags)


def seen_with(setting, *flags):
    everything = "info args" if setting.debugger == "gdb" else "frame variable"
    return observe(setting, program(), generated(*flags), HANDLES, ("viz graph graph_viewer", everything))


@pytest.mark.parametrize("setting", [each for each in SETTINGS if each.on_core], ids=str)
def test_the_debugger_alone_sees_no_members(setting):
    seen = observe(setting, program(), None, HANDLES)
    assert not any(member in text for text in seen.printed.values() for member in ("graph_ ", "index_", "logger_"))
    assert not any("error" in text for text in seen.printed.values())


@everywhere
def test_a_class_redeclared_without_members_shows_the_real_ones(setting):
    seen = seen_with(setting)
    viewer = seen.shown["graph_viewer"]
    assert summary_of(viewer) == 'viewer of "tiny"'
    assert [each.text for each in child(viewer, "order_").children] == ["1", "0"]
    assert child(viewer, "graph_", "[0]", "op_type_").text == '"Relu"'
    assert child(seen.shown["node"], "inputs_", "[0]", "name_").text == '"image"'
    assert "Relu #0" in seen.printed["graph_viewer"]
    assert "Relu #0" in seen.replies["info args" if setting.debugger == "gdb" else "frame variable"]
    assert_quiet(seen)


@everywhere
def test_a_forward_declared_class_shows_its_members(setting):
    graph = seen_with(setting).shown["graph"]
    assert summary_of(graph) == 'graph "tiny"'
    assert [each.text for each in graph.children] == ["Relu #0", "Conv #1"]


@everywhere
def test_a_handle_of_another_name_shows_the_real_type(setting):
    session = seen_with(setting).shown["session"]
    assert summary_of(session) == "seed 42, limit -1"
    assert child(session, "logger_", "severity_").text == "2"
    assert child(session, "allocator_", "device_").text == "7"


@everywhere
def test_viz_graph_lists_the_nodes_in_the_viewers_order(setting):
    listing = seen_with(setting).replies["viz graph graph_viewer"]
    assert " ".join(listing.split()) == (
        "tiny [1] Conv in 0 = image out 0 = features [0] Relu in 0 = features out 0 = scores"
    )


def test_a_copy_of_a_handle_says_that_it_has_no_address():
    commands = ("set $copy = *&node", "print $copy", "viz graph $copy", "print node", "print $")
    seen = observe(SETTINGS[1], program(), generated(), (), commands)
    assert "<not shown: the value is not in memory>" in seen.replies["print $copy"]
    assert "the value is not in memory" in seen.replies["viz graph $copy"]
    assert "Conv #1" in seen.replies["print $"]
    assert_quiet(seen)


@everywhere
def test_moved_members_of_elements_and_moved_pointers_are_reported(setting):
    seen = seen_with(setting, "-DBRIDGE_TRACE_NODES", "-DBRIDGE_TRACE_SESSIONS")
    report = f"<corrupt: nodes_[$i]->index_ == $i; if the object is healthy, {HINT}>"
    assert [(each.text, each.children) for each in seen.shown["graph"].children] == [(report, ())] * 2
    assert f"[1] {report}" in seen.replies["viz graph graph_viewer"]
    assert HINT in seen.printed["node"]
    assert seen.shown["node"].children == ()
    logger = child(seen.shown["session"], "logger_")
    assert "RTTI names bridge::Allocator, which is no bridge::Logger" in logger.text
    assert logger.children == ()
    assert_quiet(seen)


@everywhere
def test_moved_members_of_an_object_are_reported(setting):
    seen = seen_with(setting, "-DBRIDGE_TRACE_GRAPHS")
    assert HINT in seen.printed["graph"]
    assert seen.shown["graph"].children == ()
    assert HINT in seen.replies["viz graph graph_viewer"]


@everywhere
def test_a_moved_string_of_a_users_class_has_the_hint(setting):
    seen = seen_with(setting, "-DBRIDGE_TRACE_GRAPHS")
    assert summary_of(seen.shown["graph_viewer"]).startswith("viewer of <corrupt: the string's length exceeds")
    assert summary_of(seen.shown["graph_viewer"]).endswith(f"{HINT}>")


@pytest.mark.parametrize("inputs", [("provider.cc", "core.cc"), ("core.cc", "provider.cc")], ids=" ".join)
def test_the_definition_wins_over_a_handle_in_another_input(inputs):
    out = generated(inputs=inputs)
    assert text_of(out) == text_of(generated())
    seen = observe(SETTINGS[1], program(), out, HANDLES)
    assert [summary_of(each) for each in seen.shown.values()] == [
        'viewer of "tiny"',
        "Conv #1",
        'graph "tiny"',
        "seed 42, limit -1",
    ]


def test_natvis_casts_to_the_modules_class():
    found = entries(generated())
    assert found["bridge::GraphViewer"].findtext("Expand/Item") == "((core.dll!bridge::GraphViewer*)this)->graph_"
    assert found["BridgeSession"].findtext("Expand/ExpandedItem") == "*(core.dll!bridge::Session*)this"
    assert problems(text_of(generated()), "msvc") == []


def test_natvis_with_a_module_is_valid():
    assert_valid(generated())
