"""The built-in views of the standard library and Abseil, against what each container's own interface gives."""

import pytest

from support.harness.debuggers import Setting, observe, output_before_core
from support.harness.programs import Program
from support.obtain.protobuf_releases import CI_VERSIONS
from support.oracles.container_descriptions import assert_shows, assert_shows_members
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import Reports
from support.subjects.containers import (
    LIBRARIES,
    abseil_containers,
    microsoft_stand_in_containers,
    stand_in_containers,
    standard_containers,
)

TOP_LEVEL = ("top_vector", "top_string")

each_debugger = pytest.mark.parametrize("debugger", ["gdb", "lldb"])
pytestmark = [pytest.mark.also_in_ci(*CI_VERSIONS), pytest.mark.thorough, pytest.mark.xdist_group("containers")]


def assert_shows_held(seen, program):
    # A hash table's order depends on addresses, so the reports are those of the very process in the core.
    assert_shows_members(seen.shown["held"], Reports(output_before_core(program).read_text()))
    assert_quiet(seen)


def standard(library, debugger):
    program, generated = standard_containers(library)
    return program, observe(Setting(debugger, True), program, generated, (*TOP_LEVEL, "held"), ("viz text top_viewed",))


@each_debugger
@pytest.mark.parametrize("library", LIBRARIES)
def test_standard_members_show_their_contents(library, debugger):
    program, seen = standard(library, debugger)
    assert_shows_held(seen, program)


@each_debugger
def test_standard_variables_are_left_to_the_debugger(debugger):
    program, seen = standard("libstdc++", debugger)
    raw = observe(Setting(debugger, True), program, None, TOP_LEVEL)
    assert {name: seen.printed[name] for name in TOP_LEVEL} == raw.printed


@each_debugger
@pytest.mark.parametrize("library", LIBRARIES)
def test_viz_opens_a_standard_container_of_viewed_objects(library, debugger):
    _, seen = standard(library, debugger)
    assert '"short"' in seen.replies["viz text top_viewed"]


@each_debugger
def test_abseil_containers_show_their_contents(release, debugger):
    program, generated = abseil_containers(release)
    assert_shows_held(observe(Setting(debugger, True), program, generated, ("held",)), program)


@each_debugger
def test_abseil_statuses_read_as_they_print_themselves(release, debugger):
    program, generated = abseil_containers(release)
    program, names = Program(program.executable, ("statuses",)), ("fine", "bare", "failed", "detailed")
    seen = observe(Setting(debugger, True), program, generated, (*names, "moved", "some", "none"))
    printed = Reports(output_before_core(program).read_text()).texts("statuses")
    assert [seen.shown[name].text.replace('"', "") for name in names] == [text.rstrip(": ") for text in printed]
    assert [seen.shown[name].text for name in ("moved", "some", "none")] == [
        "moved from",
        '"found"',
        'NOT_FOUND: "no such SKU"',
    ]
    assert '"example.com/Retry"' in seen.printed["detailed"]
    assert '"soon"' in seen.printed["detailed"]
    assert_quiet(seen)


@each_debugger
def test_layouts_that_no_package_has_show_their_stand_ins(debugger):
    program, generated = stand_in_containers()
    assert_shows_held(observe(Setting(debugger, True), program, generated, ("held",)), program)


@each_debugger
@pytest.mark.parametrize("flags", [(), ("-DDEBUG_ITERATORS",)], ids=["release", "debug-iterators"])
def test_the_stand_in_for_microsofts_library_shows_its_contents(flags, debugger):
    seen = observe(Setting(debugger, True), *microsoft_stand_in_containers(*flags), ("held",))
    expected = {
        "short_text": '"fifteen letters"',
        "long_text": '"heap"',
        "view": '"view"',
        "vector": ["1", "2"],
        "bits": ["true", "false", "true"],
        "span": ["2", "3"],
        "some": "4",
        "none": None,
        "unique": "1",
        "shared": "2",
        "weak": "2",
        "expired": None,
        "map": {"[1]": "10", "[2]": "20"},
        "set": ["5", "6"],
        "no_set": [],
        "unordered_map": {"[3]": "30", "[4]": "40"},
        "unordered_set": ["8", "7"],
        "no_unordered_set": [],
        "multimap": {"[1]": "10", "[2]": "20"},
        "list": ["8", "7"],
        "deque": ["3", "1", "2"],
        "tuple": ["11", "12", "13"],
        "variant": "1.5",
        "valueless": None,
    }
    assert_shows(seen.shown["held"], expected, "held")
    assert_quiet(seen)
