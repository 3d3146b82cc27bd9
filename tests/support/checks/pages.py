"""Types a page's examples into a debugger."""

from support.harness.debuggers import STOP, Setting
from support.harness.transcripts import transcript
from support.oracles.pages import ADDRESSES, assert_reads_as, exchanges_in

GDB_LIVE = Setting("gdb", on_core=False)


def assert_replays(blocks, program, generated, before=(), after=(), setting=GDB_LIVE, varying=ADDRESSES, stop=STOP):
    """A command that has no output on the page must only succeed. Returns the replies to the page's and to `after`."""
    steps = exchanges_in(*blocks)
    assert steps
    is_gdb = setting.debugger == "gdb"
    # In Python, GDB's error becomes a traceback, which a transcript does not allow.
    commands = [f"python gdb.execute({typed!r})" if is_gdb and not shown else typed for typed, shown in steps]
    replies = transcript(setting, program, generated, [*before, *commands, *after], stop)[len(before) :]
    for (_, shown), reply in zip(steps, replies):
        if shown:
            assert_reads_as(shown.lstrip(" "), f"{reply}\n", varying)
        assert not reply.startswith("error:"), reply
    return replies
