"""Ctrl-C leaves the old output and no scratch files. Wine turns SIGINT into Windows' Ctrl-C event."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import pytest

from support.harness.interrupting import INTERRUPTED, OLD_OUTPUT, write_old_output
from support.harness.processes import HANG_SECONDS
from support.harness.tool import contents
from support.harness.windows_tool import executable, finish, recorder, start
from support.harness.wine import windows_path

pytestmark = pytest.mark.full

STATUS_CONTROL_C_EXIT = 0xC000013A
ENDLESS = "constexpr int endless(int n) { while (n != 0) {} return 1; }\n"
# For each stage: the input that stays in it, and the file that shows it has begun.
STAGES = {
    "protoc": ("box.proto", "", "record"),
    "parsing": ("box.h", ENDLESS + "static_assert(endless(1));\n", "scratch/**/inputs.h"),
    "probing": (
        "box.h",
        ENDLESS + "template <int N> struct Box { char count[endless(N)]; };\n",
        "scratch/**/*_probes.cc",
    ),
}


def wait_until(condition):
    deadline = time.monotonic() + HANG_SECONDS / 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def processes_of(folder):
    """The ids of the processes of the run in this folder, from the first to be started to the last."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_ours = f"RECORD={windows_path(folder / 'record')}\0".encode() in (process / "environ").read_bytes()
            if is_ours and (process / "comm").read_text().strip() in ("dbgviz.exe", "recorder.exe"):
                start_time = int((process / "stat").read_text().split()[21])
                found.append((start_time, int(process.name)))
    return [number for _, number in sorted(found)]


def has_mapped(processes, name):
    return any(name in Path(f"/proc/{number}/maps").read_text() for number in processes)


@pytest.fixture
def stuck_run(tmp_path, stage):
    name, text, sign = STAGES[stage]
    write_old_output(tmp_path)
    (tmp_path / name).write_text(text)
    (tmp_path / "box.toml").write_text('[[view]]\ntype = "Box<*>"\ninstances = ["Box<1>"]\nsummary = "{count}"\n')
    arguments = (name, "--views", "box.toml", "--protoc", windows_path(recorder()), "-o", "out")
    variables = {
        "TMP": windows_path(tmp_path / "scratch"),
        "RECORD": windows_path(tmp_path / "record"),
        "LINGER": "600",
    }
    command = [executable(), "generate", *arguments, "--", "-fconstexpr-steps=2000000000"]
    with start(command, tmp_path, variables) as process:
        try:
            wait_until(lambda: list(tmp_path.glob(sign)))
            if stage == "probing":
                wait_until(lambda: has_mapped(processes_of(tmp_path), "headers.pch"))
            yield process
        finally:
            for number in processes_of(tmp_path):
                os.kill(number, signal.SIGKILL)


@pytest.mark.parametrize("receiver", [0, 1], ids=["supervisor", "worker"])
@pytest.mark.parametrize("stage", STAGES)
def test_ctrl_c_leaves_the_old_output(tmp_path, stuck_run, receiver):
    """A console tells both processes, in no fixed order."""
    os.kill(processes_of(tmp_path)[receiver], signal.SIGINT)
    result = finish(stuck_run)
    assert (result.returncode, result.stderr) == (STATUS_CONTROL_C_EXIT & 0xFF, INTERRUPTED)
    assert contents(tmp_path / "out") == OLD_OUTPUT
    assert list((tmp_path / "scratch").iterdir()) == []
    wait_until(lambda: not processes_of(tmp_path))


@pytest.mark.parametrize("stage", ["protoc"])
def test_nothing_outlives_a_run_that_is_killed(tmp_path, stuck_run):
    supervisor, _worker, _protoc = processes_of(tmp_path)
    os.kill(supervisor, signal.SIGKILL)
    wait_until(lambda: not processes_of(tmp_path))
    assert contents(tmp_path / "out") == OLD_OUTPUT
