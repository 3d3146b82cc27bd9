"""Instances are named as the compiler names them, whatever their arguments."""

import pytest

from natvis.reading import entries
from support.harness.caching import once
from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link
from support.harness.tool import visualizers
from support.oracles.message_expectations import summary_of

SOURCE = FIXTURES / "user_views/template_arguments.cc"

pytestmark = pytest.mark.xdist_group("template-arguments")


@once
def program():
    return Program(link("gcc", "template_arguments", [compile_object("gcc", SOURCE, ["-std=c++17"])], []))


def generated():
    return visualizers(SOURCE, "--views", SOURCE.with_suffix(".toml"), "--natvis-stl", "libstdc++")


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_defaulted_values_keep_their_types(debugger):
    shown = observe(Setting(debugger, True), program(), generated(), ("plain", "pointer")).shown
    assert [summary_of(each) for each in shown.values()] == [f"true {2**64 - 1} {2**32 - 1} -2"] * 2


def test_natvis_names_are_the_compilers():
    commands = ("whatis plain", "whatis pointer")
    replies = observe(Setting("gdb", True), program(), None, (), commands).replies
    expected = {"".join(reply.partition("=")[2].split()) for reply in replies.values()}
    assert {name.replace(" ", "") for name in entries(generated())} == expected
