"""Seeded corruptions of a live program, under the real GDB and LLDB."""

import json

import pytest

from garbage.subjects import SUBJECTS, each_subject, run_inside
from support.harness.debuggers import Setting, observe
from support.oracles.message_expectations import assert_quiet

ALL_CASES = 1000
SAMPLE = 30


def assert_survives(debugger, subject, count):
    report = json.loads(run_inside(debugger, subject, "corrupt", SUBJECTS[subject].variables, count).read_text())
    print(report)
    assert report["failures"] == []
    assert report["cases"] == count
    assert report["marked"] > 0


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
@each_subject(["tflite"])
def test_a_sample(debugger, subject):
    assert_survives(debugger, subject, SAMPLE)


@pytest.mark.full
@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
@each_subject()
def test_every_subject(debugger, subject):
    assert_survives(debugger, subject, -(-ALL_CASES // len(SUBJECTS)))


_STRAYING = """
import re
listing = gdb.execute("info files", to_string=True)
for start, end in re.findall(r"(0x\\w+) - (0x\\w+) is \\.(?:got|data)\\S* in .*libprotobuf", listing):
    for place in range(int(start, 16), int(end, 16), 8)[::7]:
        gdb.execute(f"set var *(long*)first = {place}")
        try:
            gdb.execute("viz text first", to_string=True)
        except gdb.error as error:
            print(error)
"""


@pytest.mark.xdist_group("onnx_graphs")
def test_a_vtable_pointer_that_strays_into_protobuf_is_damage_and_no_mismatch(tmp_path):
    (tmp_path / "stray.py").write_text(_STRAYING)
    seen = observe(Setting("gdb", on_core=False), *SUBJECTS["onnx"].build(), (), (f"source {tmp_path}/stray.py",))
    [errors] = [reply.splitlines() for reply in seen.replies.values()]
    assert len(errors) > 100
    assert [line for line in errors if "<corrupt" not in line] == []
    assert_quiet(seen)
