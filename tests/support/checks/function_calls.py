"""Whether a debugger can call the program's functions on this processor."""

import pytest

from support.harness.caching import once
from support.harness.transcripts import transcript
from support.subjects.everyday import service


@once
def _reply_to_a_call(setting):
    return transcript(setting, service(), None, ["p request->id()"])[0]


def skip_if_calls_fail(setting):
    """The debugger is asked without dbgviz, so no fault of dbgviz can cause the skip."""
    if "Couldn't write extended state status" in _reply_to_a_call(setting):
        pytest.skip("this GDB can call no function on a processor with AMX registers; the newest GDB runs this test")
