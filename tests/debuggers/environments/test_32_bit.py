"""32-bit x86 programs in a 64-bit debugger, with visualizers that a 64-bit dbgviz generated for -m32."""

import platform

import pytest

from support.checks import accessors, census, commands, messages, ring
from support.harness.debuggers import ON_CORES, SETTINGS, observe
from support.harness.programs import Variant
from support.harness.tool import schema_visualizers, universal_files, visualizers
from support.obtain import debian
from support.obtain.protobuf_releases import SYSTEM, Release, obtain
from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.reports import reports_of
from support.subjects.depot import depot, depot_visualizers

VARIANT = Variant()

pytestmark = [
    pytest.mark.full,
    pytest.mark.xdist_group("32_bit"),
    pytest.mark.skipif(platform.machine() != "x86_64", reason="needs a machine that runs x86 programs"),
]
every_setting = pytest.mark.parametrize("setting", SETTINGS, ids=str)


class I386Release(Release):
    """The system's headers and protoc, with Debian's i386 build of the same release."""

    @property
    def compile_flags(self):
        return (*super().compile_flags, "-m32")

    def link_flags(self, lite):
        return ("-m32", str(library()), "-pthread")


def library():
    tree = debian.packages(debian.own_suite(), "libprotobuf-dev", with_dependencies=False, architecture="i386")
    return tree.root / "usr/lib/i386-linux-gnu/libprotobuf.a"


@pytest.fixture
def i386():
    library()  # Without it nothing links, so nothing should be compiled first.
    return I386Release(obtain(SYSTEM).version)


def test_the_program_is_32_bit(i386):
    assert messages.program(i386, VARIANT).executable.read_bytes()[:5] == b"\x7fELF\x01"


@every_setting
@pytest.mark.parametrize("case", messages.CASES, ids=lambda case: case.expression)
def test_message_children(i386, setting, case):
    messages.assert_children_are_the_fields_that_are_set(i386, VARIANT, setting, case)


@every_setting
def test_the_universal_files_name_the_command_that_teaches_them(i386, setting):
    program = messages.program(i386, VARIANT)
    refusal = observe(setting, program, universal_files(), (), ("viz text order",)).replies["viz text order"]
    assert "run `dbgviz generate --universal --protoc PROTOC -o DIR -- FLAGS`" in refusal
    shown = observe(setting, program, visualizers("--universal", "--", "-m32"), ("order",)).shown["order"]
    assert_shows_message(shown, messages.reported(i386, VARIANT, "order"))


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_the_census_is_exact(i386, setting):
    program = depot(i386)
    seen = census.census_of(setting, program, depot_visualizers(i386, False))
    census.assert_counts_are_exact(seen, program)
    # LLDB does not unwind through the signal frame of i386.
    census.assert_threads_hold_their_own(seen, program, can_unwind=setting.debugger == "gdb")


@every_setting
def test_message_printing(i386, setting):
    messages.assert_printing_shows_the_fields_and_no_internals(i386, VARIANT, setting)
    messages.assert_null_pointer_has_no_fields(i386, VARIANT, setting)
    messages.assert_nothing_warns(i386, VARIANT, setting)


@every_setting
def test_messages_are_compared_and_saved_as_the_program_would(i386, setting, tmp_path):
    program = messages.program(i386, VARIANT)
    saves = [f"viz save {name} {tmp_path / name}.pb" for name in commands.REPORTS]
    seen = observe(setting, program, schema_visualizers("shop", i386), (), (*saves, "viz status"))
    for name in commands.REPORTS:
        assert (tmp_path / f"{name}.pb").read_bytes() == reports_of(program).content(name)
    assert "the tables have the same offsets and has-bits" in seen.replies["viz status"]
    assert_quiet(seen)


@every_setting
def test_visualizers_generated_without_the_flag_are_refused(i386, setting):
    generated = schema_visualizers("shop", obtain(SYSTEM))
    asked = ("viz text ratings", "viz text order", "viz status")
    seen = observe(setting, messages.program(i386, VARIANT), generated, (), asked)
    for command in asked:
        assert "its pointers have 4 bytes, not 8" in seen.replies[command]


@pytest.mark.parametrize("setting", [each for each in SETTINGS if each.debugger == "gdb"], ids=str)
def test_accessors_give_the_compiled_values(i386, setting):
    accessors.assert_accessors_agree_with_the_compiled_ones(VARIANT, i386, setting)


@every_setting
def test_user_view(setting):
    ring.assert_ring_shows_its_elements_in_order("gcc", ("-m32",), setting)
    ring.assert_damaged_ring_names_the_failed_check("gcc", ("-m32",), setting)
