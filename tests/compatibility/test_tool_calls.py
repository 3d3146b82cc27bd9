"""Scripts, Python programs and CMake projects that were written for the release still work."""

import pytest

from compatibility import asking
from compatibility.frozen import QUESTIONS, recorded
from compatibility.promise import assert_in_order, assert_only_gained
from support.harness.paths import ROOT


@pytest.mark.xdist_group("compatibility-command-line")
@pytest.mark.parametrize("line", QUESTIONS["command_line"]["runs"])
def test_a_command_line_has_the_same_status_and_writes_the_same_files(line):
    assert_only_gained(recorded("command_line")[line], asking.command_line_answers(ROOT)[line])


@pytest.mark.parametrize("line", QUESTIONS["command_line"]["inspections"])
def test_the_json_of_inspect_has_only_gained(line):
    assert_only_gained(recorded("inspections")[line], asking.inspection(ROOT, line))


def test_the_python_api_takes_the_same_calls():
    assert_only_gained(recorded("python"), asking.python_answers(ROOT))


def test_the_cmake_package_takes_the_same_arguments():
    released, today = recorded("cmake"), asking.cmake_answers(ROOT)
    assert_only_gained(released["wrote"], today["wrote"])
    assert_in_order(released["shown by GDB"], today["shown by GDB"], "\n".join(today["shown by GDB"]))


def test_the_drop_ins_are_where_they_were():
    assert set(recorded("drop_ins")) <= set(asking.drop_in_paths(ROOT))
