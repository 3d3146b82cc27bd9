"""A signal or a full disk leaves the old output or the whole new one, and no scratch files."""

import resource
import signal

import pytest

from support.harness.interrupting import OLD_OUTPUT, assert_ends_cleanly, signal_while_parsing, start_generating
from support.harness.paths import DBGVIZ, FIXTURES
from support.harness.programs import compile_object, link
from support.harness.tool import contents


def assert_all_new(out):
    written = contents(out)
    assert sorted(written) == sorted(OLD_OUTPUT)
    assert [name for name, content in written.items() if b"Box" not in content] == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda number: number.name)
def test_a_signal_leaves_the_old_output(tmp_path, number):
    assert_ends_cleanly([DBGVIZ], tmp_path, number)


def test_a_signal_that_the_caller_ignores_stays_ignored(tmp_path):
    assert signal_while_parsing([DBGVIZ], tmp_path, signal.SIGHUP, signal.SIG_IGN)[0] == 0
    assert_all_new(tmp_path / "out")


def test_a_signal_waits_for_the_last_rename(tmp_path):
    hook = link(
        "gcc",
        "hook.so",
        [compile_object("gcc", FIXTURES / "interruptions/interrupted_rename.cc", ["-fPIC"])],
        ["-shared"],
    )
    process = start_generating([DBGVIZ], tmp_path, env={"LD_PRELOAD": str(hook)})
    assert "sending SIGTERM" in process.communicate()[1]
    assert_all_new(tmp_path / "out")


def generate_with_room_for(size, folder):
    """The exit status and the error output. The scripts outgrow the precompiled header, by their summary."""
    process = start_generating(
        [DBGVIZ],
        folder,
        summary="x" * 1_000_000,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    errors = process.communicate()[1]
    assert contents(folder / "out") == OLD_OUTPUT
    return process.returncode, errors


@pytest.mark.parametrize(("size", "file"), [(1_000_000, "out/formatters.py"), (100, "inputs.h")])
def test_a_full_disk_leaves_the_old_output(tmp_path, size, file):
    status, errors = generate_with_room_for(size, tmp_path)
    assert status == 2
    assert f"{file}: error: cannot write the file: File too large\n  remedy: " in errors
    assert list((tmp_path / "scratch").iterdir()) == []


def test_a_disk_that_fills_up_under_libclang_leaves_the_old_output(tmp_path):
    status, errors = generate_with_room_for(10_000, tmp_path)
    assert status != 0
    assert "File too large" in errors
