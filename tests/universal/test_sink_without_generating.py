"""Every protobuf feature with only the universal files, against what the same release makes of the same messages."""

import pytest

from support.harness.tool import universal_files
from support.obtain.protobuf_releases import CI_VERSIONS
from support.subjects.sink import dynamic_build, sink_build
from support.subjects.sink_trials import run_trial

BUILDS = {"generated code": lambda release: sink_build(release, False), "DynamicMessage": dynamic_build}

pytestmark = [
    pytest.mark.every_stored_release,
    pytest.mark.also_in_ci(*CI_VERSIONS),
    pytest.mark.thorough,
    pytest.mark.parametrize("debugger", ["gdb", "lldb"]),
    pytest.mark.parametrize("program", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in BUILDS]),
]


def test_the_round_trip(release, program, debugger):
    run_trial(BUILDS[program](release), debugger, loaded=universal_files()).assert_all_is_right()
