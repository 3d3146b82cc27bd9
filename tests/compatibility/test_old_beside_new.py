"""A file that the release generated for one schema shares a debugger with today's file for another.

Each brings a runtime of its own. The one that is loaded last owns `viz`, and must pass on what it cannot answer.
"""

import re
from typing import NamedTuple

import pytest

from compatibility.asking import generate
from compatibility.frozen import FROZEN, SCRIPTS, program, released_scripts
from support.harness.caching import once
from support.harness.debuggers import ON_CORES, loading, observe
from support.harness.paths import ROOT

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("compatibility-messages")]


class Subject(NamedTuple):
    variable: str
    field: str
    text: str
    nested: str  # It is in an element of a repeated field, which the debugger reaches only through the runtime.


SUBJECTS = {
    "released": Subject("ledger", "owner", "Augusta", 'memo = "candles"'),
    "today": Subject("parcel", "sender", "Charles", 'city = "Turin"'),
}
# Replies are kept by command, so the second printing uses an abbreviation.
PRINT = {"gdb": ("print", "p"), "lldb": ("frame variable", "v")}
SHORT = 3
LIMIT = f"viz limit string-bytes {SHORT}"


@once
def folder_of(age):
    return generate(ROOT, FROZEN / "messages/parcel.proto") if age == "today" else released_scripts()


@pytest.fixture(params=ON_CORES, ids=str)
def setting(request):
    return request.param


@pytest.fixture(params=[("released", "today"), ("today", "released")], ids="-then-".join)
def together(request, setting):
    first, second = map(folder_of, request.param)
    before, after = PRINT[setting.debugger]

    def for_both(command):
        return [f"{command} {subject.variable}" for subject in SUBJECTS.values()]

    commands = [loading(setting.debugger, second), *for_both(before), *for_both("viz text"), "viz status"]
    return observe(setting, program("messages"), first, (), (*commands, LIMIT, *for_both(after)))


@pytest.fixture(params=SUBJECTS)
def subject(request):
    return SUBJECTS[request.param]


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_two_files_bring_different_runtimes(script):
    """Files with one digest share one runtime, and the other tests here would then prove nothing."""
    (digest,) = re.findall(r"load_runtime\('(\w+)'", (folder_of("released") / script).read_text())
    assert digest not in (folder_of("today") / script).read_text()


def test_loading_both_raises_nothing(together):
    assert not re.search(r"Traceback|Exception|error:", "\n".join([together.console, *together.replies.values()]))


def test_each_type_prints_with_its_children(together, setting, subject):
    printed = together.replies[f"{PRINT[setting.debugger][0]} {subject.variable}"]
    assert f'{subject.field} = "{subject.text}"' in printed
    assert subject.nested in printed


def test_viz_text_reaches_each_file(together, subject):
    assert f'{subject.field}: "{subject.text}"' in together.replies[f"viz text {subject.variable}"].splitlines()


def test_viz_status_names_each_file(together, subject):
    assert f"{subject.variable}.proto" in together.replies["viz status"]


def test_viz_limit_reaches_each_file(together, setting, subject):
    printed = together.replies[f"{PRINT[setting.debugger][1]} {subject.variable}"]
    assert f'{subject.field} = "{subject.text[:SHORT]}"' in printed
